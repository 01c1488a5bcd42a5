package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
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

  @Test
  void aFilterBeyondTheCachesCountsByPiecesWhatItFindsKeyByKey() {
    long bytes = Math.min(Caches.SHARED, 128 << 20) + 4096;
    var filter = BlockedBloomFilter.of(8 * bytes);
    long keys = bytes / 8;
    filter.addAll(Keys.range(0, keys), Resources.defaults().withThreads(1));
    var asked = LongStream.range(keys / 2, 2 * keys).map(key -> key % 9 == 0 ? 7 : key).toArray();
    long expected = LongStream.of(asked).filter(filter::mightContain).count();
    assertThat(expected).isGreaterThan(keys / 2);
    for (int threads : new int[] {1, 3}) {
      assertThat(filter.countMatches(Keys.of(asked), Resources.defaults().withThreads(threads)))
          .isEqualTo(expected);
    }
  }
}
