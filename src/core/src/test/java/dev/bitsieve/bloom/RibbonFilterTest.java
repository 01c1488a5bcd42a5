package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RibbonFilterTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 8, 13, 32})
  void aMillionKeysTakeWithinThreePercentOfTheLeast(int bits) {
    double rate = Math.scalb(1.0, -bits);
    var filter = RibbonFilter.of(Keys.range(0, 1_000_000), rate);
    assertThat((double) filter.bits()).isBetween(1e6 * bits, 1.03e6 * bits);
    assertThat((double) FilterType.RIBBON.forRate(1_000_000, rate).bits())
        .isCloseTo((double) filter.bits(), withinPercentage(0.3));
    assertThat(filter.countMatches(Keys.range(0, 1_000_000))).isEqualTo(1_000_000);
    FilterTest.assertRate(filter.countMatches(Keys.range(-2_000_000, 0)), 2_000_000, rate);
    assertThat(filter.countMatches(Keys.range(-50_000, 50_000)))
        .isEqualTo(LongStream.range(-50_000, 50_000).filter(filter::mightContain).count());
  }

  @Test
  void itBuildsFromAnyNumberOfKeysWithRepeats() {
    for (int count = 0; count < 200_000; count += 1 + count / 8) {
      var keys = Keys.ofIntegers(3L * count, i -> i / 3);
      var filter = RibbonFilter.of(keys, 0.01, count, Resources.defaults());
      assertThat(filter.countMatches(keys)).isEqualTo(3L * count);
      assertThat(filter.estimatedKeys()).isEqualTo(count);
    }
    assertThat(RibbonFilter.of(Keys.range(0, 0), 0.5).countMatches(Keys.range(0, 100))).isZero();
  }

  @Test
  void spillingAndThreadsDoNotChangeABit() {
    // Half of the keys are two that alternate, which no part could hold if it kept its repeats.
    var keys = Keys.ofIntegers(4_000_000, i -> i % 2 == 0 ? i / 4 : i % 4);
    var shape = FilterType.RIBBON.forRate(1_000_000, 0.01);
    try (var scratch = new ScratchSpace(folder, Long.MAX_VALUE)) {
      FilterType.RIBBON
          .build(shape, keys, new Building(1, Resources.defaults().withThreads(3), scratch))
          .save(folder.resolve("held"));
      assertThat(scratch.bytesWritten()).isZero();
      FilterType.RIBBON
          .build(shape, keys, new Building(1, new Resources(1, 4_000_000), scratch))
          .save(folder.resolve("spilled"));
      assertThat(scratch.bytesWritten()).isGreaterThan(8_000_000);
    }
    assertThat(folder.resolve("spilled")).hasSameBinaryContentAs(folder.resolve("held"));
    assertThatThrownBy(() -> RibbonFilter.of(keys, 1e-6, 0, new Resources(1, 2_000_000)))
        .hasMessageContainingAll("1,000,000 keys", "budget");
  }
}
