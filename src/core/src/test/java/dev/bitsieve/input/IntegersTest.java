package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.sets.IntegerFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntegersTest {
  @TempDir Path folder;

  private static Lines lines(String text) {
    return Lines.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "in.txt");
  }

  private static Integers text(String text) {
    return Integers.of(lines(text));
  }

  @Test
  void valuesOfEveryLengthSurviveEveryFormat() throws IOException {
    var random = new Random(1);
    var powers =
        LongStream.iterate(1, power -> power <= 1e9, power -> 10 * power)
            .flatMap(power -> LongStream.of(power - 1, power));
    long[] values =
        LongStream.concat(
                LongStream.concat(powers, LongStream.of(4_294_967_295L)),
                LongStream.generate(() -> random.nextLong() >>> (32 + random.nextInt(32)))
                    .limit(200_000))
            .toArray();
    for (var format : IntegerFormat.values()) {
      var file = folder.resolve("values." + format);
      OutputFile.of(file, FileFormat.TEXT, FileFormat.U32)
          .write(out -> format.write(Integers.of(values), out));
      assertThat(Integers.of(file).toArray()).isEqualTo(values);
    }
    assertThat(Files.readAllLines(folder.resolve("values.DECIMAL")))
        .isEqualTo(LongStream.of(values).mapToObj(Long::toString).toList());
  }

  @Test
  void spacesCommentsTitlesAndAddressesAreUnderstood() {
    var input =
        text(
            "Export 2024\n# note\nid\n\n 7.0 \r\n000000000008 # eight\n\"9\"\n1.0.0.1\n255.255.255.254/31");
    assertThat(input.toArray())
        .containsExactly(7, 8, 9, 16_777_217, 4_294_967_294L, 4_294_967_295L);
    assertThat(input.forEach(_ -> {}).toString())
        .isEqualTo("in.txt: 6 read; skipped 'Export 2024', 'id', 1 comment, 1 empty line");
    assertThat(Integers.of(lines("1,234\n5, 6,"), ',').toArray()).containsExactly(1, 234, 5, 6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-5",
        "4294967296",
        "4.29E+09",
        "0x1F",
        "1,234",
        "1.5",
        "17.000",
        "10.0.0.256",
        "010.0.0.1",
        "10.0.0.1/8",
        "2001:db8::1",
        "5 apples",
        "1;2",
        "1 ; 2",
        ";5",
        "2024-01",
        "9-5",
        "10.0.0.1-20",
        "deny 192.0.2.1",
        "fe80::1"
      })
  void whatLooksLikeANumberIsNeverSkippedAsATitle(String first) {
    assertThatThrownBy(() -> text(first + "\n1\n").toArray())
        .hasMessageContaining("in.txt, line 1: '" + first + "'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"4294967296", "-5", "word"})
  void aBadLineFarFromTheStartIsNamed(String bad) {
    var input = text("12345\r\n".repeat(300_000) + bad + "\n1\n");
    assertThatThrownBy(() -> Bitmap.ofSize(20_000).addAll(input))
        .hasMessageContainingAll("in.txt, line 300001", bad, "0..4294967295");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "192.0.2.0/31 ; REF1",
        "192.0.2.0/31;REF1",
        "; a list\n; of 192.0.2.9\n192.0.2.0/31 ; 17",
        "Some Org:192.0.2.0-192.0.2.1",
        "Org #2; 3M, Inc: 192.0.2.0 - 192.0.2.1",
        "\u00A0192.0.2.0\n192.0.2.1\u00A0",
        "3221225984-3221225985",
        "address\n192.0.2.0\n\uFEFFaddress\n192.0.2.1"
      })
  void aBlockListLosesNoEntry(String entries) {
    var list = text(entries + "\n0.0.0.7\n");
    assertThat(list.toArray()).containsExactly(0xC0000200L, 0xC0000201L, 7);
    assertThat(list.asLines().toList())
        .isIn(List.of("3221225984-3221225985", "7"), List.of("3221225984", "3221225985", "7"));
  }

  @Test
  void countsBesideAddressesAreNotAddresses() {
    assertThatThrownBy(() -> Integers.of(lines("# list\n192.0.2.1\t10\n"), '\t').toArray())
        .hasMessageContainingAll("line 2", "mixes addresses");
    assertThatThrownBy(() -> text("1234567890123456789\n").toArray())
        .hasMessageContaining("LineSets")
        .hasMessageNotContaining("thousands");
  }

  @Test
  void ipv6IsCountedOnlyIfAskedFor() {
    var mixed = text("2001:db8::/32 ; x\n0.0.0.1\n::ffff:1.2.3.4\n");
    assertThatThrownBy(mixed::toArray).hasMessageContaining("skippingIpv6()");
    assertThat(mixed.skippingIpv6().forEach(_ -> {}))
        .hasToString("in.txt: 1 read; skipped 2 IPv6 lines");
    assertThatThrownBy(() -> text("1\n12:30\n").skippingIpv6().toArray())
        .hasMessageContaining("line 2");
  }

  @Test
  void theFilesOfAFolderHaveTheirOwnTitlesAndFormats() throws IOException {
    Files.writeString(folder.resolve("a.txt"), "id\n1\n");
    Files.write(folder.resolve("b.u32.gz"), Inputs.compress("gz", new byte[] {2, 0, 0, 0}));
    Files.writeString(folder.resolve("c.txt"), "user\n3");
    assertThat(Integers.of(folder).toArray()).containsExactly(1, 2, 3);
    assertThat(Integers.of(folder).asLines().toList()).containsExactly("1", "2", "3");
  }

  @Test
  void twoSeedsOverlapByChance() {
    int draws = 400_000;
    for (int seed = 0; seed < 12; seed++) {
      var quarter = Integers.distinct(1L << 30, 100 + seed);
      long shared =
          LongStream.of(Integers.distinct(draws, 42).toArray()).filter(quarter::contains).count();
      assertThat(Math.abs((double) shared - draws / 4.0))
          .isLessThan(4.5 * Math.sqrt(draws * 0.25 * 0.75));
    }
  }

  @Test
  void doubtfulFilesAreRefused() throws IOException {
    assertThatThrownBy(() -> text("1,234").toArray())
        .hasMessageContainingAll("separator", "column");
    assertThatThrownBy(() -> text("only\nwords\n").toArray())
        .hasMessageContainingAll("'only'", "no value");
    assertThatThrownBy(() -> text("a\nb\nc\nd\ne\nf\n1").toArray()).hasMessageContaining("line 6");
    assertThatThrownBy(() -> Integers.of(lines("id\n1\n#N/A").column("id")).toArray())
        .hasMessageContaining("line 3");
    var odd = Files.write(folder.resolve("odd.u32"), new byte[5]);
    assertThatThrownBy(() -> Integers.of(odd).toArray()).hasMessageContaining("1 stray byte");
    assertThat(text("# nothing\n").toArray()).isEmpty();
  }

  @Test
  void aBinaryFileThatStartsLikeGzipIsStillBinary() throws IOException {
    assertThat(
            Integers.of(Files.write(folder.resolve("a.u32"), new byte[] {0x1F, -117, 8, 0}))
                .toArray())
        .containsExactly(0x088B1F);
  }

  @Test
  void plantedValuesAppearAsOftenAsTheySay() {
    var planted = Integers.planted(new long[] {5000, 0, 3001, 777}, 9);
    var counts =
        LongStream.of(planted.toArray())
            .boxed()
            .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
    assertThat(counts)
        .hasSize(8778)
        .allSatisfy(
            (value, count) -> assertThat(planted.countOf(value)).isEqualTo(count.intValue()));
    assertThat(
            LongStream.range(0, 10_000)
                .filter(planted::contains)
                .filter(value -> !counts.containsKey(value)))
        .isEmpty();
  }
}
