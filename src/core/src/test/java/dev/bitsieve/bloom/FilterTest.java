package dev.bitsieve.bloom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
  @Test
  void integerKeysInTextMeanWhatParseLongSays() {
    var keys = new ArrayList<>(List.of("0", "007", "-5", "+6", " 8 ", "" + Long.MAX_VALUE));
    var random = new Random(1);
    for (int shift = 1; shift < 64; shift++) {
      keys.add("" + (random.nextLong() >>> shift));
    }
    var filter = BloomFilter.forCapacity(100, 1e-9);
    filter.addAll(Keys.of(Lines.of(keys), KeyKind.INTEGER));
    assertThat(keys).allMatch(key -> filter.mightContain(Long.parseLong(key.strip())));
  }

  static Stream<Supplier<MutableFilter>> mutableFilters() {
    return Stream.of(
        () -> BloomFilter.forCapacity(200_000, 0.01),
        () -> BloomFilter.of(50_000_003, 3),
        () -> BloomFilter.concurrentOf(2_000_000, 7),
        () -> BloomFilter.of(40_000_000, 5, Hashing.DOUBLE, 1),
        () -> CountingBloomFilter.forCapacity(200_000, 0.01),
        () -> CountingBloomFilter.of(10_000_001, 3),
        () -> BlockedBloomFilter.forCapacity(200_000, 0.01),
        () -> GrowingFilter.withRate(0.01));
  }

  /// The matches must lie within five standard deviations of those that `rate` predicts.
  static void assertRate(long matches, long probes, double rate) {
    assertThat((double) matches)
        .isCloseTo(rate * (double) probes, within(5 * Math.sqrt(rate * (double) probes) + 1));
  }

  @ParameterizedTest
  @MethodSource("mutableFilters")
  void bulkAndSingleCallsAgreeAndLoseNoKey(Supplier<MutableFilter> empty) {
    var keys =
        IntStream.range(0, 200_000)
            .mapToObj(i -> (i % 2 == 0 ? "key " : "clé 中") + i)
            .toArray(String[]::new);
    var bulk = empty.get();
    var single = empty.get();
    bulk.addAll(Keys.of(Lines.of(List.of(keys))), Resources.defaults().withThreads(3));
    Stream.of(keys).forEach(single::add);
    assertThat(bulk.countMatches(keys)).isEqualTo(keys.length);
    assertThat(Stream.of(keys).allMatch(key -> single.mightContain(key.getBytes(UTF_8)))).isTrue();
    assertThat(bulk.fill())
        .isCloseTo(single.fill(), within(bulk instanceof GrowingFilter ? 0.002 : 0));
    assertThat(bulk.estimatedKeys()).isCloseTo(200_000, withinPercentage(1));
    assertThat(bulk.isOverfull()).isFalse();

    var absent = IntStream.range(0, 300_000).mapToObj(i -> "other " + i).toArray(String[]::new);
    var answers = bulk.mightContainEach(absent);
    assertThat(
            IntStream.range(0, absent.length)
                .filter(i -> answers[i] != bulk.mightContain(absent[i])))
        .isEmpty();
    assertRate(bulk.countMatches(absent), absent.length, bulk.currentRate());
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 31, 1L << 32, (1L << 32) + 987_654_321})
  void everyPartOfAHugeFilterIsUsed(long m) {
    var filter = BloomFilter.of(m, 2);
    filter.addAll(Keys.range(0, 10_000_000));
    for (int part = 0; part < 8; part++) {
      assertThat((double) filter.countSet(m / 8 * part, m / 8 * (part + 1)))
          .isCloseTo(2_500_000, withinPercentage(1));
    }
    assertThat(LongStream.range(0, 10_000).allMatch(filter::mightContain)).isTrue();
    assertRate(
        filter.countMatches(Keys.range(-10_000_000, 0)),
        10_000_000,
        Math.pow(1 - Math.exp(-2e7 / (double) m), 2));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 10, 100})
  void tinyFiltersMeetATinyRateOnAverage(int capacity) {
    var size = BloomFilter.forCapacity(capacity, 1e-6);
    double sum = 0;
    long matches = 0;
    for (int seed = 0; seed < 20_000; seed++) {
      var filter = BloomFilter.of(size.m(), size.k(), seed);
      LongStream.range(0, capacity).forEach(filter::add);
      sum += filter.currentRate();
      matches += filter.countMatches(Keys.range(-2000, 0));
    }
    assertThat(sum / 20_000).isLessThan(1.1e-6);
    assertRate(matches, 40_000_000, sum / 20_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {1_000_003, 1 << 20, 720_720})
  void noSizeOrPatternOfKeysGivesASpike(long m) {
    for (long stride : new long[] {1, 1024, m, 1L << 32, 1L << 44}) {
      var filter = BloomFilter.of(m, 7);
      filter.addAll(LongStream.range(0, m / 10).map(i -> i * stride).toArray());
      long matches =
          filter.countMatches(
              LongStream.range(m / 10, m / 10 + 400_000).map(i -> i * stride).toArray());
      assertThat(matches / 400_000.0)
          .isCloseTo(Math.pow(1 - Math.exp(-0.7), 7), withinPercentage(9));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0.01, capacity",
    "-1, 0.01, capacity",
    "10, 0, above 0",
    "10, 1, below 1",
    "10, NaN, NaN",
    "10, 1e-300, out of reach",
    "100000000000000, 0.01, 16 GiB",
    "9000000000, 0.01, heap is limited"
  })
  void impossibleSizesAreRefused(long capacity, double rate, String message) {
    assertThatThrownBy(() -> BloomFilter.forCapacity(capacity, rate)).hasMessageContaining(message);
    assertThatThrownBy(() -> BlockedBloomFilter.forCapacity(capacity, rate))
        .hasMessageContaining(message);
  }

  @Test
  void overfullIsJudgedByTheBits() {
    var flooded = BloomFilter.forCapacity(100, 0.01);
    var repeated = BloomFilter.forCapacity(100, 0.01);
    flooded.addAll(Keys.range(0, 5000));
    repeated.addAll(new long[10_000]);
    assertThat(flooded.toString()).contains("OVERFULL");
    assertThat(repeated.toString()).contains("about 1 key").doesNotContain("OVERFULL");
  }

  @Test
  void aKeyIsTheSameHoweverItIsSpelledButKindsDoNotMix() {
    var integers = BloomFilter.of(1000, 3);
    var doubles = BloomFilter.of(1000, 3);
    var text = BloomFilter.of(1000, 3);
    integers.add(7);
    doubles.addAll(Keys.of(new double[] {-0.0}));
    text.addAll(Lines.of(List.of("7", "é".repeat(2000))));
    assertThat(
            List.of(
                integers.mightContain(7L),
                doubles.mightContain(0.0),
                text.mightContain("é".repeat(2000))))
        .containsOnly(true);
    assertThatThrownBy(() -> text.mightContain(7)).hasMessageContainingAll("text", "integers");
    assertThatThrownBy(() -> text.union(integers))
        .hasMessageContainingAll("kind of key", "text", "integers");
  }

  @Test
  void filtersCombineOnlyIfAlike() {
    var a = BloomFilter.of(1_000_000, 5);
    var b = BloomFilter.of(1_000_000, 5);
    var both = BloomFilter.of(1_000_000, 5);
    a.addAll(Keys.range(0, 50_000));
    b.addAll(Keys.range(30_000, 70_000));
    both.addAll(Keys.range(0, 70_000));
    assertThat(a.union(b).fill()).isEqualTo(both.fill());
    assertThat(a.intersection(b).countMatches(Keys.range(30_000, 50_000))).isEqualTo(20_000);
    assertThat(a.estimatedOverlap(b)).isCloseTo(20_000, withinPercentage(2));
    assertThat(a.estimatedDifference(b)).isCloseTo(30_000, withinPercentage(2));
    assertThatThrownBy(() -> a.union(BloomFilter.of(64, 5)))
        .hasMessageContaining("m: 1000000 and 64");
    assertThatThrownBy(() -> a.union(BloomFilter.of(1_000_000, 4)))
        .hasMessageContaining("k: 5 and 4");
    assertThatThrownBy(() -> a.intersection(BloomFilter.of(1_000_000, 5, 9)))
        .hasMessageContaining("seed: 0 and 9");
  }

  @Test
  void concurrentAddsLoseNoKey() {
    var filter = BloomFilter.of(3_000_000, 2).concurrentCopy();
    Job.run(
        "",
        0,
        Unit.KEYS,
        job ->
            job.parallel(
                8,
                part ->
                    LongStream.range(50_000L * part, 50_000L * (part + 1)).forEach(filter::add)));
    assertThat(filter.countMatches(Keys.range(0, 400_000))).isEqualTo(400_000);
  }

  @Test
  void aFullCounterSticksSoOtherKeysStay() {
    var filter = CountingBloomFilter.of(300, 4);
    filter.addAll(Keys.range(0, 50));
    IntStream.range(0, 40).forEach(_ -> filter.add(999));
    assertThat(IntStream.range(0, 40).allMatch(_ -> filter.remove(999))).isTrue();
    assertThat(filter.countMatches(Keys.range(0, 50))).isEqualTo(50);
    var before = LongStream.range(0, 300).mapToObj(filter::counter).toList();
    assertThat(
            LongStream.range(1000, 1500)
                .filter(key -> !filter.mightContain(key))
                .noneMatch(filter::remove))
        .isTrue();
    assertThat(LongStream.range(0, 300).mapToObj(filter::counter).toList()).isEqualTo(before);
  }

  @Test
  void subtractingUndoesAddingOrIsRefused() {
    Function<Keys, CountingBloomFilter> of =
        keys -> {
          var filter = CountingBloomFilter.of(5000, 4);
          filter.addAll(keys);
          return filter;
        };
    var filter = of.apply(Keys.range(0, 900));
    filter.subtract(of.apply(Keys.range(0, 400)));
    assertThatThrownBy(() -> filter.subtract(of.apply(Keys.range(300, 500))))
        .hasMessageContaining("never had");
    assertThat(filter.words).isEqualTo(of.apply(Keys.range(400, 900)).words);
  }

  @Test
  void aGrowingFilterKeepsItsRate() {
    var filter = GrowingFilter.withRate(0.01, 10, 3);
    filter.addAll(Keys.range(0, 1_000_000));
    long bits = filter.bits();
    filter.addAll(Keys.range(0, 1_000_000));
    assertThat(filter.bits()).isEqualTo(bits);
    assertThat(filter.countMatches(Keys.range(-1_000_000, 0))).isLessThan(10_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 10, 1000, 11_500, 300_000})
  void aFuseFilterBuildsFromAnyKeys(int count) {
    long[] keys = LongStream.range(0, 3L * count).map(i -> i / 3).toArray();
    var filter = FuseFilter.of(Keys.of(keys), 0.001);
    assertThat(filter.countMatches(keys)).isEqualTo(keys.length);
    assertThat(filter.estimatedKeys()).isEqualTo(count);
    assertRate(
        filter.countMatches(Keys.range(-1_000_000, 0)), 1_000_000, count == 0 ? 0 : 1.0 / 1024);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 7, 8, 16, 31, 32})
  void aFuseFilterAnswersABatchAsItDoesEachKey(int fingerprintBits) {
    var filter = FuseFilter.of(Keys.range(0, 20_000), Math.scalb(1.0, -fingerprintBits));
    assertThat(filter.countMatches(Keys.range(0, 200_000)))
        .isEqualTo(LongStream.range(0, 200_000).filter(filter::mightContain).count())
        .isGreaterThanOrEqualTo(20_000);
  }

  @Test
  void anAllowListOverrulesOnlyItsKeys() {
    var filter = BloomFilter.of(400, 2);
    filter.addAll(Keys.range(0, 100));
    var list = AllowList.over(filter);
    long[] wrong = LongStream.range(100, 1000).filter(filter::mightContain).toArray();
    LongStream.of(wrong).forEach(list::allow);
    assertThat(list.countMatches(Keys.range(0, 1000))).isEqualTo(100);
    assertThat(list.revoke(wrong[0])).isTrue();
    assertThat(list.mightContain(wrong[0])).isTrue();
  }

  @Test
  void theTextbookHashesAreThoseOfTheTextbook() {
    long ap = 97 ^ ~((97L << 11) ^ 98 ^ (97 >>> 5));
    var explanation = BloomFilter.of(1_000_003, 3, Hashing.TEXTBOOK, 0).explain("ab");
    assertThat(explanation.positions())
        .containsExactly(
            31L * 97 + 98,
            ((5381L * 33 + 97) * 33 + 98) % 1_000_003,
            Long.remainderUnsigned(ap, 1_000_003));
    assertThat(explanation.toString()).contains("certainly absent: bit 3105");
  }

  @Test
  void oneKeyAtATimeAllocatesNothing() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    var filter = BloomFilter.of(10_000, 7);
    Runnable work =
        () ->
            IntStream.range(0, 100_000)
                .forEach(
                    i -> filter.add(filter.mightContain("é") == (i % 2 == 0) ? "plain" : "clé"));
    work.run();
    long before = threads.getCurrentThreadAllocatedBytes();
    work.run();
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
  }
}
