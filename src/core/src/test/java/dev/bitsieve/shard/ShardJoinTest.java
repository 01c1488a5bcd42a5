package dev.bitsieve.shard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShardJoinTest {
  @TempDir Path folder;

  /// The hot line overflows its piece, and so does the long one.
  @ParameterizedTest
  @EnumSource(names = {"INTERSECT", "SUBTRACT", "ONCE"})
  void aShardThatIsCutIntoPiecesGivesTheAnswerOfAHashMap(LineOperation operation) {
    var build = lines(1);
    var probe = operation.hasProbeSide() ? lines(2) : List.<String>of();
    var budget = Budget.of(Resources.defaults().withMemory("200M"));
    assertThat(budget.piecesFor(build.size(), 2_000_000)).isGreaterThan(10);

    var out = new ByteArrayOutputStream();
    try (var scratch = new ScratchSpace(folder, Long.MAX_VALUE)) {
      Job.run(
          "Joining",
          0,
          Progress.Unit.BYTES,
          job -> {
            var run =
                new Run(
                    operation,
                    budget,
                    scratch,
                    new ResultWriter(out),
                    new Tally(),
                    LineHasher::ofRound,
                    job);
            var join = new ShardJoin(run, budget.tableBytes());
            join.joinFromDisk(spill(build, run), spill(probe, run));
            join.finish();
          });
    }

    var times = build.stream().collect(Collectors.groupingBy(line -> line, Collectors.counting()));
    var probed = new HashSet<>(probe);
    var expected =
        times.keySet().stream()
            .filter(
                line ->
                    operation.keeps(
                        operation.marksRepeats() ? times.get(line) > 1 : probed.contains(line)));
    assertThat(out.toString(UTF_8).lines().sorted().toList()).isEqualTo(expected.sorted().toList());
  }

  private static List<String> lines(long seed) {
    var random = new Random(seed);
    var usual =
        random
            .ints(120_000, 0, 200_000)
            .mapToObj(i -> i % 5 == 0 ? "hot" : i + "\0".repeat(random.nextInt(2) * (i % 14)));
    return Stream.concat(usual, Stream.of("long".repeat(100_000))).toList();
  }

  private static Shard spill(List<String> lines, Run run) {
    var side = new ShardedSide(1, run.scratch(), 0);
    Lines.of(lines)
        .read(
            run.job(),
            run.budget().resources(),
            () ->
                block -> {
                  var sharder = new Sharder(1, new byte[4096], side);
                  new LineBatch().forEachIn(block, run.hasher(0), sharder::addAll);
                  sharder.finish();
                });
    return side.get(0);
  }
}
