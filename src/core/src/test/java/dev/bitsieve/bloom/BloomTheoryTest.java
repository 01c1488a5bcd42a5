package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BloomTheoryTest {
  @Test
  void theExactRateHasItsKnownValues() {
    assertThat(BloomTheory.exactRate(2, 1, 2)).isCloseTo(0.625, within(1e-12));
    assertThat(BloomTheory.exactRate(32, 3, 7)).isCloseTo(0.0078156, within(1e-7));
    assertThat(BloomTheory.exactRate(10_000_000_000L, 1_000_000_000, 7))
        .isCloseTo(Math.pow(1 - Math.exp(-0.7), 7), withinPercentage(1e-4));
  }

  /// Follows the number of set bits throw by throw, which is slow but plainly right.
  @Property(seed = "1", tries = 150)
  void theExactRateAgreesWithAMarkovChain(
      @ForAll @IntRange(min = 1, max = 600) int m,
      @ForAll @IntRange(min = 0, max = 40) int n,
      @ForAll @IntRange(min = 1, max = 40) int k) {
    var chance = new double[m + 1];
    chance[0] = 1;
    for (int thrown = 0; thrown < n * k; thrown++) {
      for (int set = m; set >= 0; set--) {
        chance[set] = chance[set] * set / m + (set == 0 ? 0 : chance[set - 1] * (m - set + 1) / m);
      }
    }
    double expected =
        IntStream.rangeClosed(0, m)
            .mapToDouble(set -> chance[set] * Math.pow((double) set / m, k))
            .sum();
    assertThat(BloomTheory.exactRate(m, n, k)).isCloseTo(expected, within(expected * 1e-8));
  }

  @Property(seed = "2", tries = 40)
  void theSolverFindsTheSmallestMAndTheLargestN(
      @ForAll @IntRange(min = 1, max = 100_000) int n,
      @ForAll @IntRange(min = 1, max = 8) int digits) {
    double p = Math.pow(10, -digits);
    var size = Sizing.given().n(n).p(p).solve();
    assertThat(size.rate()).isLessThanOrEqualTo(p);
    assertThat(
            IntStream.rangeClosed(1, 40)
                .mapToDouble(k -> BloomTheory.exactRate(size.m() - 1, n, k)))
        .allMatch(rate -> rate > p);
    assertThat(Sizing.given().m(size.m()).p(p).solve().n()).isEqualTo(n);
    assertThat(Sizing.given().m(size.m()).n(n).solve().rate()).isLessThanOrEqualTo(size.rate());
  }

  @Test
  void otherFormulasMatchPublishedFigures() {
    assertThat(Sizing.blockedBits(1_000_000, 0.01) / 1e6).isCloseTo(10.5, within(0.05));
    assertThat(Sizing.blockedBits(1_000_000, 0.001) / 1e6).isCloseTo(16.9, within(0.05));
    double poissonTerm = Math.exp(-0.7) * Math.pow(0.7, 16) / 20_922_789_888_000.0;
    assertThat(BloomTheory.counterOverflowChance(10_000_000, 1_000_000, 7))
        .isBetween(1e7 * poissonTerm, 1.1e7 * poissonTerm);
    assertThatThrownBy(() -> Sizing.given().n(5).k(3).solve()).hasMessageContaining("at least two");
  }

  @Test
  void fewerKeysNeverHaveALowerBestK() {
    for (long m : new long[] {1 << 14, 1 << 20, 1L << 32, 1L << 53}) {
      assertThat(LongStream.of(100_000, 1000, 100, 32, 3, 1).mapToObj(n -> BloomTheory.bestK(m, n)))
          .isSorted();
    }
    assertThat(BloomTheory.bestK(1 << 20, 3)).isEqualTo(BloomTheory.MAX_K);
  }
}
