package dev.bitsieve.engine.hash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.Passes;
import dev.bitsieve.engine.Tally;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.result.CountedKeys;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.PlainSets;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Request;
import dev.bitsieve.sets.Settings;
import dev.bitsieve.shard.LineReport;
import dev.bitsieve.shard.LineSets;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Every operation on lines against plain sets, on each path through the engine.
class HashEngineTest {
  /// A budget that sends inputs of 3,000 lines each down one path, and how a report shows that.
  enum Path {
    IN_MEMORY("100M", "1G", report -> report.levels() == 0 && report.bytesSpilled() == 0),
    SPILLED("100K", "1G", report -> report.levels() >= 1 && report.passes() == 1),
    SEVERAL_PASSES("100K", "90K", report -> report.passes() > 1);

    final String memory;
    final String scratch;

    @SuppressWarnings("ImmutableEnumChecker")
    final Predicate<LineReport> ran;

    Path(String memory, String scratch, Predicate<LineReport> ran) {
      this.memory = memory;
      this.scratch = scratch;
      this.ran = ran;
    }
  }

  private static List<String> lines(Random random, int count, int range, int shortest, int spread) {
    return random
        .ints(count, 0, range)
        .mapToObj(id -> id + "x".repeat(shortest + id * 31 % spread))
        .toList();
  }

  private static LineReport check(
      Operation operation, List<List<String>> inputs, UnaryOperator<LineSets> settings) {
    var plain = new PlainSets<>(inputs);
    var out = new ByteArrayOutputStream();
    var job = LineSets.of(operation, inputs.stream().map(Lines::of).toList());
    var report = settings.apply(job).writeTo(out);
    var expected = plain.result(operation);
    assertThat(report.count()).as("count of " + operation).isEqualTo(expected.size());
    assertThat(report.linesRead()).isEqualTo(inputs.stream().mapToLong(List::size).sum());
    if (operation == Operation.OVERLAP) {
      assertThat(PlainSets.regions(report.overlap())).isEqualTo(plain.regions());
    } else {
      UnaryOperator<String> line =
          key -> operation == Operation.COUNTS ? plain.times(key) + "\t" + key : key;
      assertThat(out.toString(UTF_8).lines().sorted().toList())
          .isEqualTo(expected.stream().map(line).sorted().toList());
    }
    return report;
  }

  @ParameterizedTest
  @EnumSource
  void everyOperationOnOneToEightInputsTakesThePathOfItsBudget(Path path) {
    var random = new Random(path.memory.hashCode());
    for (int count = 1; count <= 8; count++) {
      var inputs = Stream.generate(() -> lines(random, 3000, 3500, 30, 20)).limit(count).toList();
      for (var operation : Operation.values()) {
        var report =
            check(operation, inputs, job -> job.memory(path.memory).scratchLimit(path.scratch));
        assertThat(report).as("%s of %d", operation, count).matches(path.ran);
        assertThat(report.peakScratch()).isLessThanOrEqualTo(Quantities.parseBytes(path.scratch));
      }
    }
  }

  @Property(seed = "1", tries = 25)
  void anyInputsAtAnyBudgetAgreeWithPlainSets(@ForAll long seed) {
    var random = new Random(seed);
    int spread = List.of(1, 20, 400).get(random.nextInt(3));
    int range = 1 + random.nextInt(8000);
    var inputs =
        Stream.generate(
                () -> lines(random, random.nextInt(8000) >> random.nextInt(4), range, 0, spread))
            .limit(1 + random.nextInt(8))
            .toList();
    var resources = new Resources(1 + random.nextInt(4), 100_000L << random.nextInt(8));
    long scratch = random.nextBoolean() ? Long.MAX_VALUE : 3000L * (spread + 10);
    for (var operation : Operation.values()) {
      check(operation, inputs, job -> job.resources(resources).scratchLimit(scratch));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5})
  void longLinesAreScreenedAndASmallSideHasTheOthersStreamedPast(int count) {
    var random = new Random(2);
    var inputs = Stream.generate(() -> lines(random, 6000, 12_000, 80, 20)).limit(count).toList();
    assertThat(check(Operation.INTERSECT, inputs, job -> job.memory("300K")).phases())
        .containsKey("screen");
    var small =
        Stream.concat(Stream.of(inputs.getFirst().subList(0, 300)), inputs.stream().skip(1))
            .toList();
    for (var operation : List.of(Operation.INTERSECT, Operation.SUBTRACT)) {
      assertThat(check(operation, small, job -> job.memory("1M")).phases()).containsKey("probe");
    }
  }

  @ParameterizedTest
  @CsvSource({"4000000, 1G, false", "400000, 1500K, true"})
  void eachSideIsScreenedByTheOtherIfFewLinesAreShared(long lines, String memory, boolean spills) {
    var pair = LinePair.of(lines, 0.1, 7);
    var report = LineSets.intersect(pair.a(), pair.b()).memory(memory).run();
    assertThat(report.checksum()).isEqualTo(pair.shared().checksum());
    assertThat(report.bytesSpilled() > 0).isEqualTo(spills);
    assertThat(report.flow().screenedOut()).isGreaterThan(lines * 3 / 2);
  }

  @Test
  void aJobThatOnlyJustFitsIsScreenedUnlessScratchIsShort() {
    var pair = LinePair.of(30_000_000, 0.1, 1);
    var sets = LineSets.intersect(pair.a(), pair.b()).memory("808M").threads(2);
    assertThat(sets.scratchLimit("2G").plan().filterBits()).isPositive();
    assertThat(sets.scratchLimit("1M").plan().inMemory()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"1, false", "20, true"})
  void aFarLargerSideNeedsScratchOnlyForWhatPassesTheScreen(int repeats, boolean severalPasses) {
    var pair = new LinePair(60_000, 1_200_000 / repeats, 60_000, LineStyle.QUERIES, 1, false, 3);
    var sets =
        LineSets.intersect(pair.a(), pair.repeated(repeats).b()).memory("1M").scratchLimit("4M");
    assertThat(sets.plan().passes()).isEqualTo(1);
    var report = sets.run();
    assertThat(report.checksum()).isEqualTo(pair.shared().checksum());
    assertThat(report.passes() > 1).isEqualTo(severalPasses);
  }

  @Test
  void repeatsOfTheSharedLinesTakeNoScratch() {
    var pair = LinePair.of(60_000, 0.1, 9).repeatedByZipf(10);
    // Its hot lines are the shared ones, and as the first of two equal sizes it is read twice.
    var report = LineSets.intersect(pair.b(), pair.a()).memory("2M").run();
    assertThat(report.checksum()).isEqualTo(pair.shared().checksum());
    assertThat(report.phases()).containsKeys("screen", "probe");
    assertThat(report.bytesSpilled()).isZero();
  }

  @Test
  void aScreenLosesNoLineThatThreadsAddAtOnce() {
    var pair = LinePair.of(4_000_000, 1, 8);
    var report = LineSets.intersect(pair.a(), pair.b()).threads(6).run();
    assertThat(report.phases()).containsKey("screen");
    assertThat(report.checksum()).isEqualTo(pair.shared().checksum());
  }

  @Test
  void thereMayBeFarMoreInputsThanAStateHasBits() {
    var random = new Random(3);
    var inputs = Stream.generate(() -> lines(random, 900, 200, 0, 5)).limit(40).toList();
    for (var operation : List.of(Operation.INTERSECT, Operation.SUBTRACT, Operation.UNION)) {
      assertThat(check(operation, inputs, job -> job).inputs()).hasSize(40);
    }
  }

  @Test
  void manyFilesAreCountedAndSummarisedAsOne() {
    var random = new Random(5);
    var inputs = Stream.generate(() -> lines(random, 300, 2000, 0, 5)).limit(100).toList();
    var report = check(Operation.COUNTS, inputs, job -> job.memory("200K"));
    assertThat(report.toString().lines())
        .hasSize(2)
        .first()
        .isEqualTo("list and 99 more: 30,000 read");
  }

  /// The hot line overflows its piece, and so does the long one.
  @ParameterizedTest
  @EnumSource(names = {"SUBTRACT", "ONCE", "OVERLAP", "COUNTS"})
  void aShardThatIsCutIntoPiecesGivesTheSameAnswer(Operation operation) {
    var random = new Random(4);
    var inputs =
        Stream.generate(() ->
                Stream.concat(
                        random
                            .ints(170_000, 0, 2_000_000)
                            .mapToObj(i -> i % 9 == 0 ? "hot" : i + "y".repeat(i % 14)),
                        Stream.of("long".repeat(100_000)))
                    .toList())
            .limit(2)
            .toList();
    var budget = Budget.of(new Resources(1, 200_000_000), 0, false);
    assertThat(budget.piecesFor(280_000, 6_000_000, 0)).isGreaterThan(5);
    var lines = inputs.stream().map(Lines::of).toList();
    var sizes = new Sizes(lines);
    var join = Join.of(operation, operation.sides(lines), Join.Goal.KEYS, sizes);
    var plain = new PlainSets<>(inputs);
    var found = new ArrayList<String>();
    var collector =
        new CountedKeys() {
          @Override
          public void accept(byte[] bytes, int start, int length, long times) {
            found.add(times + new String(bytes, start, length, UTF_8));
          }

          @Override
          public void finish() {}
        };
    try (var scratch = new ScratchSpace(Scratch.defaultParent(), Long.MAX_VALUE)) {
      Job.run(
          "Joining",
          0,
          Progress.Unit.BYTES,
          job -> {
            var run =
                new Run(
                    budget,
                    sizes,
                    scratch,
                    () -> Findings.ofKeys(join.payload(), 1, collector),
                    () -> null,
                    _ -> {},
                    new Tally(),
                    LineHasher::ofRound,
                    job);
            var oneShard = new Plan(Plan.Method.HASHING, false, 1, 1, 0, 0, false, 0, 1, 0, 0);
            HashPass.read(run, join, new Passes.Pass(new KeyRange(0, KeyRange.ALL), oneShard, 0))
                .run();
          });
    }
    UnaryOperator<String> counted =
        key -> (operation == Operation.COUNTS ? plain.times(key) : 1) + key;
    assertThat(found.stream().sorted().toList())
        .isEqualTo(plain.result(operation).stream().map(counted).sorted().toList());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "COUNTS")
  void itIsExactAndEndsEvenIfEveryHashCollides(Operation operation) {
    var all = IntStream.range(0, 2000).mapToObj(i -> (i % 1500) + "x".repeat(60)).toList();
    var inputs = List.of(all.subList(0, 1800), all.subList(600, 1700), all.subList(100, 1400));
    var settings = new Settings(new Resources(2, 100_000), Scratch.defaultParent(), Long.MAX_VALUE);
    var out = new ByteArrayOutputStream();
    var outcome =
        new LineJob(Request.of(operation, inputs.stream().map(Lines::of).toList()), settings, false)
            .hashes(_ -> (_, _, _) -> 42L)
            .write(out, FileFormat.TEXT);
    var plain = new PlainSets<>(inputs);
    assertThat(outcome.cost().levels()).isGreaterThan(2);
    outcome
        .found()
        .overlap()
        .ifPresentOrElse(
            overlap -> assertThat(PlainSets.regions(overlap)).isEqualTo(plain.regions()),
            () ->
                assertThat(out.toString(UTF_8).lines().sorted().toList())
                    .isEqualTo(plain.result(operation).stream().sorted().toList()));
  }

  /// At 200K, more keys are wanted than fit, so sorted runs are merged.
  @ParameterizedTest
  @CsvSource({
    "100M, 1, 1",
    "100M, 20, 1",
    "200K, 20, 3",
    "200K, 5000, 1",
    "200K, 1000000000000, 2"
  })
  void theMostFrequentComeFirst(String memory, long top, long min) {
    var random = new Random(5);
    var keys =
        Stream.generate(() -> "key " + (int) Math.exp(random.nextDouble(12)))
            .limit(200_000)
            .toList();
    var plain = new PlainSets<>(List.of(keys));
    var expected =
        plain.result(Operation.COUNTS).stream()
            .filter(key -> plain.times(key) >= min)
            .sorted(
                Comparator.comparingLong((String key) -> -plain.times(key))
                    .thenComparing(key -> key))
            .limit(top)
            .toList();
    var kept = LineSets.counts(Lines.of(keys)).min(min).top(top).memory(memory).keep().kept();
    assertThat(kept.keys().toList()).isEqualTo(expected);
    assertThat(kept.counts().orElseThrow().get().boxed().toList())
        .isEqualTo(expected.stream().map(plain::times).toList());
  }

  @Test
  void countingAHotLineTakesNoScratch() {
    var lines = Stream.concat(Stream.generate(() -> "hot").limit(2_000_000), Stream.of("cold"));
    var report = LineSets.counts(Lines.of(lines.toList())).top(2).memory("500K").run();
    assertThat(report.preview()).containsExactly("2000000\thot", "1\tcold");
    assertThat(report.bytesSpilled()).isLessThan(1000);
  }
}
