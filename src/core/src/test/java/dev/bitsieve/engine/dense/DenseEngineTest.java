package dev.bitsieve.engine.dense;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.PlainSets;
import dev.bitsieve.sets.Plan;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Every operation on integers against plain sets, on each path through the engine.
class DenseEngineTest {
  @TempDir Path folder;

  /// Half are spread over the range, up to its last value, and half crowd into one piece of it.
  private static List<Long> values(Random random, int count) {
    return random
        .longs(count, 0, count)
        .map(i -> i % 2 == 0 ? (1L << 32) - 1 - i * ((1L << 32) / count) : (1 << 30) + 7 * i)
        .boxed()
        .toList();
  }

  /// Arrays are sorted. Streams fill bitmaps and, where those would not fit, are kept in scratch
  /// for several passes.
  @ParameterizedTest
  @CsvSource({"SORTING, 2G, false", "BITMAPS, 2900M, false", "BITMAPS, 400M, true"})
  void everyOperationOnOneToEightInputsTakesThePathOfItsBudget(
      Plan.Method method, String memory, boolean isTight) {
    var random = new Random(1);
    for (int count = 1; count <= 8; count++) {
      var inputs = Stream.generate(() -> values(random, 3000)).limit(count).toList();
      var plain = new PlainSets<>(inputs);
      for (var operation : Stream.of(Operation.values()).filter(IntegerSets::offers).toList()) {
        var sources =
            inputs.stream()
                .map(input -> input.stream().mapToLong(value -> value))
                .map(in ->
                    method == Plan.Method.SORTING ? Integers.of(in.toArray()) : Integers.of(in))
                .toList();
        var job = IntegerSets.of(operation, sources).memory(memory).scratch(folder);
        var plan = job.plan();
        var out = new ByteArrayOutputStream();
        var report = job.writeTo(out);

        var expected = plain.result(operation).stream().sorted().map(String::valueOf).toList();
        assertThat(report.count()).isEqualTo(expected.size());
        if (operation == Operation.OVERLAP) {
          assertThat(PlainSets.regions(report.overlap())).isEqualTo(plain.regions());
        } else {
          assertThat(out.toString(UTF_8).lines().toList()).isEqualTo(expected);
          assertThat(report.preview()).isEqualTo(expected.stream().limit(10).toList());
        }
        // Five bitmaps of 512 MiB exceed even the roomy budget.
        boolean needsPasses =
            isTight || (method == Plan.Method.BITMAPS && operation.sides(inputs).size() > 4);
        assertThat(List.of(report.method(), plan.method())).containsOnly(method);
        assertThat(report.passes()).isEqualTo(plan.passes());
        assertThat(List.of(report.passes() > 1, report.bytesSpilled() > 0))
            .containsOnly(needsPasses);
      }
    }
    assertThat(folder).isEmptyDirectory();
  }

  /// Blocks of 8,192 values stand for themselves in the plain sets.
  @Test
  void rangesThatOverlapAgreeWithPlainSets() {
    var random = new Random(2);
    var blocks = new ArrayList<List<Long>>();
    var inputs = new ArrayList<Integers>();
    for (int input = 0; input < 3; input++) {
      var covered = new ArrayList<Long>();
      var lines = new ArrayList<String>();
      for (int i = 0; i < 20_000; i++) {
        int doublings = random.nextInt(3);
        long first = (long) random.nextInt(40_000) >> doublings << doublings;
        LongStream.range(first, first + (1 << doublings)).forEach(covered::add);
        lines.add(IntegerFormat.IPV4.text(first << 13) + "/" + (19 - doublings));
      }
      blocks.add(covered);
      inputs.add(Integers.of(Lines.of(lines)));
    }
    var plain = new PlainSets<>(blocks);
    for (var operation : Stream.of(Operation.values()).filter(IntegerSets::offers).toList()) {
      var report = IntegerSets.of(operation, inputs).memory("24Mi").run();
      assertThat(report.method()).isEqualTo(Plan.Method.BITMAPS);
      assertThat(report.count()).isEqualTo((long) plain.result(operation).size() << 13);
    }
  }

  @Test
  void anIntersectionMayHaveFarMoreInputsThanAStateHasBits() {
    var random = new Random(3);
    var inputs =
        Stream.generate(() -> random.longs(900, 0, 200).boxed().toList()).limit(30).toList();
    var sources =
        inputs.stream().map(in -> Integers.of(in.stream().mapToLong(v -> v).toArray())).toList();
    assertThat(
            LongStream.of(IntegerSets.of(Operation.INTERSECT, sources).result().toArray())
                .boxed()
                .toList())
        .isNotEmpty()
        .isEqualTo(new PlainSets<>(inputs).result(Operation.INTERSECT).stream().sorted().toList());
  }
}
