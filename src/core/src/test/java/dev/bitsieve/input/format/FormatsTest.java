package dev.bitsieve.input.format;

import static dev.bitsieve.input.Inputs.compact;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.Inputs;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
  private static Lines json(String records) {
    return compact(records.replace('`', '"'));
  }

  @Test
  void aFieldIsARunOfNonBlanks() {
    var hosts =
        compact("# hosts/0.0.0.0 a.example/  0.0.0.0→→b.example # ads/; c/alone/ ").field(2);
    assertThat(hosts.toList()).containsExactly("a.example", "b.example");
    assertThat(Inputs.summary(hosts))
        .hasToString("in: 2 read; skipped 2 comments, 1 empty line, 1 empty cell");
  }

  @ParameterizedTest
  @CsvSource({
    "Straße, STRASSE",
    "ẞ, ss",
    "ΟΔΟΣ, οδος",
    "ǅ, ǆ",
    "K, k",
    "A LONG LINE OF CAPITALS@[Z], a long line of capitals@[z]",
    "ABCDEFGHIÉ, abcdefghié"
  })
  void letterCaseIsFoldedAsUnicodeSays(String one, String other) {
    var lines = Lines.of(List.of(one, other)).ignoringCase();
    assertThat(Set.copyOf(Inputs.keys(lines, 32_000)))
        .containsExactly(new String(lines.keyForm().apply(one.getBytes(UTF_8)), UTF_8));
    assertThat(lines.toList()).containsExactly(one, other);
  }

  @Test
  void foldingMergesNothingElse() {
    byte[] text =
        Inputs.join("ı\ni\né\ne\n@\n`\n".getBytes(UTF_8), new byte[] {'A', -1, '\n', 'A', -2});
    var keys = new HashSet<String>();
    Inputs.read(
        Inputs.named("in", text).ignoringCase(),
        32_000,
        block ->
            IntStream.range(0, block.count())
                .forEach(i ->
                    keys.add(
                        new String(block.bytes(), block.start(i), block.length(i), ISO_8859_1))));
    assertThat(keys).hasSize(8).contains("aÿ");
  }

  @Test
  void trimmingDropsEveryKindOfSpace() {
    assertThat(compact(" a→/\u00A0b c\u3000/  /à").trimmed().toList())
        .containsExactly("a", "b c", "à");
  }

  @Test
  void jsonGivesStringsAndTheVeryDigitsOfNumbers() {
    var lines =
        json("{`id`:18446744073709551615}/ {`x`:{`id`:1},`ID`:`\\u00e9\\``} //{`id`:null}/{}/\uFEFF{`Id`:0,`id`:true}/{`id`:1.50,`x`:[NaN]}")
            .column("id");
    assertThat(Inputs.keys(lines, 32_000))
        .containsExactly("18446744073709551615", "é\"", "true", "1.50")
        .isEqualTo(lines.toList());
    assertThat(Inputs.summary(lines).emptyCells()).isEqualTo(2);
    assertThat(Inputs.rows(lines.withRows(), 32_000))
        .hasSize(6)
        .isEqualTo(Inputs.rows(lines.rowsOnly(), 32_000));
  }

  @Test
  void aPathReachesIntoJson() {
    var lines = json("{`user`:{`id`:7,`a`:{}},`n`:`x`}/{`user.id`:8}/{`user`:null,`n`:`z`}");
    assertThat(lines.column("user.id").toList()).containsExactly("7", "8");
    assertThat(lines.column("n,user.id").toList()).containsExactly("x\t7", "\t8", "z\t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "{`id`:1}/{`id`:2!line 2",
        "{`id`:1}/{`id`:/2}!line 2: the line is not one whole",
        "{`id`:1}{`id`:2}!line 1: the line is not one whole",
        "{`id`:1}/{`id`:2} x/{`id`:3}!line 2",
        "{`id`:1}/[1]!line 2: the line is not one whole",
        "{`id`:1}/{id:2}!line 2: the record is not valid JSON",
        "{`id`:1,`id`:2}!has 'id' twice",
        "{`id`:[1]}!an object or a list",
        "{`id`:`a\\nb`}!line break",
        "{`id`:`\\ud800`}!line 1",
        "{`key`:1}!no field named 'id'"
      })
  void aBadJsonRecordIsAnErrorThatNamesItsLine(String records, String message) {
    assertThatThrownBy(() -> json(records).column("id").toList())
        .isInstanceOf(BitsieveException.class)
        .hasMessageContaining(message);
  }

  @Test
  void joinedInputsNumberTheirRowsInTurn() {
    var pair = LinePair.of(20_000, 0.1, 1);
    var joined = Lines.concat(List.of(compact("a/b/"), pair.a(), compact(""), compact("c")));
    var expected =
        Stream.of(List.of("a", "b"), pair.a().toList())
            .flatMap(List::stream)
            .map(line -> line + "\n");
    assertThat(Inputs.rows(joined.withRows(), 1 << 20))
        .isEqualTo(Stream.concat(expected, Stream.of("c")).toList());
    assertThat(joined.size().orElseThrow().lines()).isEqualTo(20_003);
  }
}
