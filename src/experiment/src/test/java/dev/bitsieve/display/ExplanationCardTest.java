package dev.bitsieve.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.CuckooFilter;
import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.FuseFilter;
import dev.bitsieve.bloom.GrowingFilter;
import dev.bitsieve.bloom.HashedFilter;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.Lookup;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.bloom.RibbonFilter;
import dev.bitsieve.bloom.StaticFilter;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExplanationCardTest {
  private static final int KEYS = 5000;

  static Stream<HashedFilter> filters() {
    var keys = Keys.range(0, KEYS);
    var filled =
        Stream.<MutableFilter>of(
                BloomFilter.of(1, 1),
                BloomFilter.of(100_000, 40),
                BloomFilter.of(20_000, 3, Hashing.TEXTBOOK, 0),
                CountingBloomFilter.forCapacity(KEYS, 0.05),
                BlockedBloomFilter.forCapacity(KEYS, 0.05),
                GrowingFilter.withRate(0.05),
                CuckooFilter.forCapacity(KEYS, 0.05))
            .peek(filter -> filter.addAll(keys));
    return Stream.concat(filled, Stream.of(FuseFilter.of(keys, 0.05), RibbonFilter.of(keys, 0.05)));
  }

  /// The answer that a reader would work out from the picture's numbers alone.
  private static boolean follow(Explanation explanation) {
    return switch (explanation.lookup()) {
      case Lookup.Scattered _ -> explanation.clearPositions().isEmpty();
      case Lookup.Block block ->
          explanation.clearPositions().isEmpty()
              && explanation.positions().stream().allMatch(bit -> bit / 256 == block.number());
      case Lookup.Stages all ->
          all.stages().stream()
              .anyMatch(
                  stage -> Collections.disjoint(stage.positions(), explanation.clearPositions()));
      case Lookup.Buckets pair ->
          pair.two().stream()
              .anyMatch(bucket -> bucket.fingerprints().contains(pair.fingerprint()));
      case Lookup.Segments fuse ->
          fuse.three().stream()
                  .mapToLong(Lookup.Slot::value)
                  .reduce(fuse.fingerprint(), (a, b) -> a ^ b)
              == 0;
      case Lookup.Band band ->
          IntStream.range(0, 64)
                  .filter(slot -> ((band.picks() >>> slot) & 1) == 1)
                  .mapToLong(band.values()::get)
                  .reduce(band.fingerprint(), (a, b) -> a ^ b)
              == 0;
    };
  }

  @ParameterizedTest
  @MethodSource("filters")
  void whatIsDrawnGivesTheFiltersAnswer(HashedFilter filter) {
    assertThat(LongStream.range(KEYS - 500, KEYS + 500))
        .allMatch(key -> follow(filter.explain(key)) == filter.mightContain(key));
    for (long key : new long[] {1, -1}) {
      var explanation = filter.explain(key);
      assertThat(Cards.picture(explanation).description()).isEqualTo(explanation.toString());
    }
  }

  @ParameterizedTest
  @MethodSource("filters")
  void aFalsePositiveIsTracedToKeysThatShareItsPlaces(HashedFilter filter) {
    long impostor =
        LongStream.iterate(KEYS, key -> key + 1)
            .filter(filter::mightContain)
            .findFirst()
            .orElseThrow();
    var traced = filter.explain(impostor).among(Keys.range(0, KEYS));
    var named =
        traced.positions().stream().filter(place -> traced.setters(place).isPresent()).toList();
    assertThat(named.isEmpty()).isEqualTo(filter instanceof StaticFilter);
    for (long place : named) {
      assertThat(traced.setters(place).orElseThrow().first())
          .allMatch(key -> filter.explain(Long.parseLong(key)).positions().contains(place));
    }
    assertThat(Cards.picture(traced).png()).isNotEmpty();
  }

  @Test
  void keysAreNamedAsTheyWouldBeTyped() {
    var id = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");
    var ids = BloomFilter.of(1, 1);
    ids.add(id);
    assertThat(ids.explain(id).among(Keys.of(new UUID[] {id})).setters(0).orElseThrow())
        .hasToString(id.toString());
    var names = List.of("é", "b", "c", "d", "e");
    var words = BloomFilter.of(1, 2);
    names.forEach(words::add);
    assertThat(words.explain("x").among(names).setters(0).orElseThrow())
        .hasToString("é, b, c and 2 more");
  }

  @Test
  void anOutdatedExplanationIsNotDrawnOverNewBits() {
    var filter = BloomFilter.of(32, 3);
    var before = filter.explain("a");
    filter.add("a");
    assertThat(Cards.of(before).orElseThrow().toString()).contains("has changed");
  }

  @Test
  void aFilterOfNoKeysIsExplainedInWords() {
    for (var filter :
        List.of(FuseFilter.of(Keys.range(0, 0), 0.01), RibbonFilter.of(Keys.range(0, 0), 0.01))) {
      assertThat(Cards.of(filter.explain(1)).orElseThrow().title()).contains("no keys");
    }
  }
}
