package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The build runs this twice, so that the plain and the vector forms both meet the single lookups.
class BulkLookupsTest {
  private static void assertAgreesWithSingleLookups(Filter filter, long added) {
    long[] keys = LongStream.range(-20_003, added).toArray();
    boolean[] answers = filter.mightContainEach(keys);
    assertThat(
            IntStream.range(0, keys.length).filter(i -> answers[i] != filter.mightContain(keys[i])))
        .isEmpty();
    assertThat(filter.countMatches(keys))
        .isEqualTo(LongStream.of(keys).filter(filter::mightContain).count())
        .isGreaterThanOrEqualTo(added);
  }

  /// The last sizes lie beyond the near caches, and at the limit of the vector form.
  @ParameterizedTest
  @CsvSource({"1, 1", "65, 2", "100003, 7", "300000, 30", "200000000, 3", "4294967295, 2"})
  void ofClassicFilters(long m, int k) {
    var filter = BloomFilter.of(m, k);
    filter.addAll(Keys.range(0, 70_000));
    assertAgreesWithSingleLookups(filter, 70_000);
  }

  @ParameterizedTest
  @CsvSource({"256", "700000", "200000000"})
  void ofBlockedFilters(long m) {
    var filter = BlockedBloomFilter.of(m);
    filter.addAll(Keys.range(0, 70_000));
    assertAgreesWithSingleLookups(filter, 70_000);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1100, 1", "5000, 3", "5000, 8", "5000, 9", "70000, 7", "3000, 32"})
  void ofRibbonFilters(int keys, int bits) {
    assertAgreesWithSingleLookups(RibbonFilter.of(Keys.range(0, keys), Math.pow(2, -bits)), keys);
  }
}
