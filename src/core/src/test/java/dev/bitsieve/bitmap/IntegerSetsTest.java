package dev.bitsieve.bitmap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntegerSetsTest {
  @TempDir Path folder;

  /// Half are spread over the range, and half crowd into one piece of it.
  private static long[] values(long seed, int count) {
    return new Random(seed)
        .longs(count, 0, 2L * count)
        .map(value -> value % 2 == 0 ? value * ((1L << 32) / (2L * count)) : (1 << 30) + 7 * value)
        .toArray();
  }

  private static Map<Long, Long> tally(long[] values) {
    return LongStream.of(values)
        .boxed()
        .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
  }

  /// Small arrays are sorted; streams fill bitmaps, and at 300M are kept in scratch for several
  /// passes.
  @ParameterizedTest
  @CsvSource({"3000, false, 2G", "100000, true, 2G", "100000, true, 300M"})
  void everyWayGivesTheAnswerOfATreeMap(int count, boolean streamed, String memory) {
    long[] a = values(1, count);
    long[] b = values(2, count);
    var inA = tally(a);
    var inB = tally(b);
    Function<long[], Integers> input =
        values -> streamed ? Integers.of(LongStream.of(values)) : Integers.of(values);
    BiConsumer<IntegerSets, Predicate<Long>> check =
        (sets, keeps) -> {
          var out = new ByteArrayOutputStream();
          var report = sets.memory(memory).scratch(folder, Long.MAX_VALUE).writeTo(out);
          var expected =
              Stream.concat(inA.keySet().stream(), inB.keySet().stream())
                  .distinct()
                  .sorted()
                  .filter(keeps)
                  .toList();
          assertThat(out.toString(UTF_8).lines().map(Long::valueOf).toList())
              .isEqualTo(expected)
              .hasSize((int) report.count());
          assertThat(report.first()).isEqualTo(expected.subList(0, 10));
          assertThat(report.passes() > 1).isEqualTo(memory.equals("300M"));
        };
    check.accept(
        IntegerSets.intersect(input.apply(a), input.apply(b)),
        value -> inA.containsKey(value) && inB.containsKey(value));
    check.accept(
        IntegerSets.subtract(input.apply(a), input.apply(b)), value -> !inB.containsKey(value));
    check.accept(IntegerSets.union(input.apply(a), input.apply(b)), _ -> true);
    check.accept(IntegerSets.distinct(input.apply(a)), inA::containsKey);
    check.accept(IntegerSets.once(input.apply(a)), value -> inA.getOrDefault(value, 0L) == 1);
    assertThat(folder).isEmptyDirectory();
  }

  /// More values than the queues hold, in text that is parsed once or, with no scratch, each pass.
  @ParameterizedTest
  @CsvSource({"2G, 0", "100M, 0", "100M, 1000000000"})
  void crowdedAndSparsePiecesAgreeWithSorting(String memory, long scratch) throws IOException {
    var random = new Random(3);
    var crowded =
        IntStream.range(0, 5_000_000).map(i -> i < 1_000_000 ? 3 * i : random.nextInt(9_000_000));
    int[] values = IntStream.concat(crowded, random.ints(2000, 0, 1 << 30)).toArray();
    var text = folder.resolve("values");
    OutputFile.ofLines(text).write(out -> IntegerFormat.DECIMAL.write(Integers.of(values), out));
    int[] sorted = IntStream.of(values).sorted().toArray();
    int[] once =
        IntStream.range(0, sorted.length)
            .filter(
                i ->
                    (i == 0 || sorted[i - 1] != sorted[i])
                        && (i + 1 == sorted.length || sorted[i + 1] != sorted[i]))
            .map(i -> sorted[i])
            .toArray();

    var result = folder.resolve("once.u32");
    IntegerSets.once(Integers.of(text)).memory(memory).scratch(folder, scratch).writeTo(result);
    var found = new int[once.length];
    var bytes = ByteBuffer.wrap(Files.readAllBytes(result)).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(bytes.remaining()).isEqualTo(4 * found.length);
    bytes.asIntBuffer().get(found);
    assertThat(Arrays.equals(found, once)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3_000_000})
  void overlappingRangesCountTwice(int paddingLines) {
    var text = "0.0.0.0/0\n10.0.0.0/8\n255.255.255.255\n" + "5\n".repeat(paddingLines);
    var pipe = Integers.of(Lines.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "pipe"));
    assertThat(IntegerSets.once(pipe).memory("400M").run().count())
        .isEqualTo((1L << 32) - (1 << 24) - (paddingLines > 0 ? 2 : 1));
  }

  @Test
  void containsAnswersInTheOrderAsked() {
    var input = Integers.of(Lines.of(List.of("7", "10.0.0.0/8")));
    assertThat(
            IntegerSets.contains(input, Resources.defaults(), 65_543, 7, Integers.parse("10.2.3.4"))
                .answers()
                .values())
        .containsExactly(false, true, true);
  }
}
