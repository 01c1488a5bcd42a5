package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The build runs this twice: without the Vector API, and with it.
class BlockedBloomFilterTest {
  @ParameterizedTest
  @ValueSource(doubles = {1e-2, 1e-3, 1e-4, 1e-5})
  void atCapacityItMeetsItsTarget(double target) {
    var filter = BlockedBloomFilter.forCapacity(1_000_000, target);
    filter.addAll(Keys.range(0, 1_000_000));
    long probes = (long) (1000 / target);
    FilterTest.assertRate(filter.countMatches(Keys.range(-probes, 0)), probes, target);
  }

  @Test
  void aLargeFilterAnswersAlikeByEveryPath() {
    var filter = BlockedBloomFilter.of(300_000_000);
    filter.addAll(Keys.range(0, 10_000_000));
    assertThat(filter.countMatches(Keys.range(9_000_000, 12_000_000)))
        .isEqualTo(LongStream.range(9_000_000, 12_000_000).filter(filter::mightContain).count())
        .isGreaterThanOrEqualTo(1_000_000);
    assertThat(filter.explain(5).mightBePresent()).isTrue();
  }
}
