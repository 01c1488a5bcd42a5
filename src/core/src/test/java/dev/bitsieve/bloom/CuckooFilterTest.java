package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.job.Resources;
import java.util.ArrayList;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CuckooFilterTest {
  @ParameterizedTest
  @CsvSource({"700001, 0.01", "300007, 0.2", "100003, 1e-4", "300007, 1e-7"})
  void atCapacityItHoldsEveryKeyAndMeetsItsRate(long n, double rate) {
    var filter = CuckooFilter.forCapacity(n, rate);
    filter.addAll(Keys.range(0, n), Resources.defaults().withThreads(3));
    assertThat(filter.countMatches(Keys.range(0, n))).isEqualTo(n);
    assertThat(filter.estimatedKeys()).isEqualTo((double) n);
    assertThat(filter.currentRate()).isLessThanOrEqualTo(rate);
    FilterTest.assertRate(
        filter.countMatches(Keys.range(-3_000_000, 0)), 3_000_000, filter.currentRate());
    assertThat(filter.countMatches(Keys.range(n - 1000, n + 100_000)))
        .isEqualTo(LongStream.range(n - 1000, n + 100_000).filter(filter::mightContain).count());
  }

  @Test
  void onePercentTakesTenAndAHalfBitsAKeyAtAnyCapacity() {
    for (long n : new long[] {50_000, 1_048_577, 3_333_333}) {
      assertThat((double) FilterType.CUCKOO.forRate(n, 0.01).bits() / (double) n)
          .isBetween(10.52, 10.54);
    }
  }

  @Test
  void smallFiltersReachTheirCapacity() {
    for (int seed = 0; seed < 20_000; seed++) {
      int n = 1 + seed % 200;
      var filter = CuckooFilter.forCapacity(n, 0.01, seed);
      LongStream.range(0, n).forEach(filter::add);
      assertThat(LongStream.range(0, n).allMatch(filter::mightContain)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.01, 1e-4, 1e-8})
  void itNeverDeniesAKeyThatAMultisetHolds(double rate) {
    var filter = CuckooFilter.forCapacity(500, rate);
    var held = new ArrayList<Long>();
    var random = new Random(1);
    int refusals = 0;
    for (int step = 0; step < 20_000; step++) {
      if (random.nextInt(5) < 2 && !held.isEmpty()) {
        assertThat(filter.remove(held.remove(random.nextInt(held.size())))).isTrue();
        continue;
      }
      long key = random.nextInt(5000);
      try {
        filter.add(key);
        held.add(key);
      } catch (CuckooFilter.Full full) {
        refusals++;
        assertThat(held.stream().allMatch(filter::mightContain)).isTrue();
      }
    }
    assertThat(refusals).isPositive();
    assertThat(filter.estimatedKeys()).isEqualTo(held.size());
    assertThat(held.stream().allMatch(filter::remove)).isTrue();
    assertThat(filter.fill()).isZero();
  }

  @Test
  void aKeyHasRoomForEightCopiesAndOfStoresOne() {
    var filter = CuckooFilter.forCapacity(1000, 0.001);
    IntStream.range(0, 8).forEach(_ -> filter.add("again"));
    assertThatThrownBy(() -> filter.add("again")).hasMessageContaining("CuckooFilter.of");
    assertThat(filter.explain("again").toString()).contains("might be present", "in slot");
    var once = CuckooFilter.of(Keys.ofIntegers(3_000_000, i -> i % 300_000), 0.001);
    assertThat(once.capacity()).isEqualTo(300_000);
    assertThat(LongStream.range(0, 300_000).allMatch(once::remove)).isTrue();
    assertThat(once.fill()).isZero();
  }
}
