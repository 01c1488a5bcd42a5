package dev.bitsieve.bitmap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntegerSetsTest {
  @TempDir Path folder;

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
            .filter(i ->
                (i == 0 || sorted[i - 1] != sorted[i])
                    && (i + 1 == sorted.length || sorted[i + 1] != sorted[i]))
            .map(i -> sorted[i])
            .toArray();

    var result = folder.resolve("once.u32");
    IntegerSets.once(Integers.of(text))
        .memory(memory)
        .scratch(folder)
        .scratchLimit(scratch)
        .writeTo(result);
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

  /// Setting each of them in turn would take hours.
  @Test
  @Timeout(60)
  void aMillionLongRangesAreMergedBeforeTheyAreSet() {
    var ranges = new Random(4).ints(1_000_000, 0, 40).mapToObj(i -> 2 * i + ".0.0.0/8");
    var input = Integers.of(Lines.of(Stream.concat(ranges, Stream.of("1.0.0.0/8")).toList()));
    assertThat(IntegerSets.distinct(input).run().count()).isEqualTo(41L << 24);
    assertThat(IntegerSets.once(input).run().count()).isEqualTo(1 << 24);
    var bitmap = Bitmap.ofSize(80L << 24);
    bitmap.addAll(input);
    assertThat(bitmap.countMatches(input)).isEqualTo(1_000_001L << 24);
  }

  @Test
  void aResultIsABitmapAndABitmapIsAnInput() {
    var random = new Random(5);
    var expected = new BitSet();
    random.ints(100_000, 0, 5_000_000).forEach(expected::set);
    expected.set(1_000_000, 3_500_001);
    var bitmap = Bitmap.ofSize(5_000_000);
    expected.stream().forEach(bitmap::add);
    var result = IntegerSets.union(Integers.of(bitmap), Integers.of(4_294_967_295L)).toBitmap();
    assertThat(result.count()).isEqualTo(expected.cardinality() + 1);
    assertThat(result.andCount(bitmap)).isEqualTo(expected.cardinality());
    bitmap.save(folder.resolve("saved"));
    assertThat(IntegerSets.once(Integers.of(folder.resolve("saved"))).run().count())
        .isEqualTo(bitmap.count());
    assertThat(result.max()).hasValue(4_294_967_295L);
    assertThat(
            Arrays.equals(
                Integers.of(bitmap).toArray(), expected.stream().asLongStream().toArray()))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3_000_000})
  void cidrRangesAreTheFewestThatCoverTheResult(int paddingLines) {
    var a =
        Integers.of(
            Lines.of(
                new ByteArrayInputStream(
                    ("10.0.0.0/9\n10.128.0.0/9\n11.0.0.0/8\n255.255.255.255\n"
                            + "1\n".repeat(paddingLines + 1)
                            + "2\n3\n4")
                        .getBytes(UTF_8)),
                "a"));
    var out = new ByteArrayOutputStream();
    IntegerSets.distinct(a).format(IntegerFormat.CIDR).writeTo(out);
    assertThat(out.toString(UTF_8).lines())
        .containsExactly(
            "0.0.0.1/32", "0.0.0.2/31", "0.0.0.4/32", "10.0.0.0/7", "255.255.255.255/32");
  }

  @Test
  void anOutputIsWhatItsNameSays() {
    var job = IntegerSets.distinct(Integers.of(7, 171_051_569, 5));
    for (var name : List.of("x.u32", "x.u32.gz", "x.txt.zst")) {
      job.writeTo(folder.resolve(name));
      assertThat(Integers.of(folder.resolve(name)).toArray()).containsExactly(5, 7, 171_051_569);
    }
    job.writeTo(folder.resolve("x.csv"));
    assertThat(folder.resolve("x.csv")).hasContent("value\n5\n7\n171051569\n");
    for (var name : List.of("x.roaring", "x.jsonl", "x.xlsx")) {
      assertThatThrownBy(() -> job.writeTo(folder.resolve(name))).hasMessageContaining("promises");
    }
    assertThatThrownBy(() -> job.format(IntegerFormat.IPV4).writeTo(folder.resolve("x.u32")))
        .hasMessageContaining("promises");
  }

  @Test
  void containsAnswersInTheOrderAsked() {
    var input = Integers.of(Lines.of(List.of("7", "10.0.0.0/8")));
    assertThat(
            IntegerSets.contains(input, Resources.defaults(), 65_543, 7, Integers.parse("10.2.3.4"))
                .answers())
        .extracting(Membership.Answer::isWhollyPresent)
        .containsExactly(false, true, true);
  }

  @Test
  void aRangeIsThereWhollyPartlyOrNotAtAll() {
    var input =
        Integers.of(
            Lines.of(
                List.of("10.0.0.0/9", "10.0.0.0/9", "10.128.0.0/9", "192.0.2.7", "192.0.2.7")));
    var found =
        IntegerSets.contains(
            input, "10.0.0.0/8", "192.0.2.6/31", "192.0.2.7", "11.0.0.0-11.0.0.9", "0.0.0.0/0");
    assertThat(found.answers())
        .extracting(Membership.Answer::word)
        .containsExactly("yes", "partly", "yes", "no", "partly");
    assertThat(found.answers().getLast().present()).isEqualTo((1 << 24) + 1);

    var bitmap = Bitmap.ofSize(1 << 25);
    bitmap.add("1.0.0.0/24");
    bitmap.remove("1.0.0.9");
    assertThat(List.of(bitmap.contains("1.0.0.8"), bitmap.contains("1.0.0.0/28"), bitmap.count()))
        .containsExactly(true, false, 255L);
  }
}
