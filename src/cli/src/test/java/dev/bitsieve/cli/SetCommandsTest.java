package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.IntegerReport;
import dev.bitsieve.display.Cards;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.shard.LineReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetCommandsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(folder.resolve("a"), "3\n1\n2\n3\n");
    Files.writeString(folder.resolve("b"), "2\n3\n4\n");
    Files.writeString(folder.resolve("c"), "3\n5\n");
    Files.writeString(folder.resolve("t.csv"), "id,name\n3,x\n9,y\n3,z\n");
  }

  /// Words that start with `@` name files in the test's folder.
  private List<String> words(String line) {
    return Stream.of(line.split(" ", -1))
        .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
        .toList();
  }

  /// Its output, with `/` for each line's end and `=` for a tab.
  private String out(String line) {
    var out = new ByteArrayOutputStream();
    Cli.execute(words(line), new Console.Terminal(InputStream.nullInputStream(), out));
    return out.toString(UTF_8).replace('\n', '/').replace('\t', '=');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "intersect @a @b @c | 3/",
        "subtract @a @b @c | 1/",
        "union @a @b @c --ordered | 3/1/2/4/5/",
        "repeated @a @b --ordered | 3/2/",
        "once @a @b @c --count | 3/",
        "overlap @a @b @c | A=1/B=1/C=1/A+B=1/A+B+C=1/",
        "intersect @t.csv @a --column id --column - --rows | id,name/3,x/3,z/",
        "distinct @t.csv --column id --rows | id,name/3,x/9,y/"
      })
  void linesAndIntegersGiveTheSame(String command, String expected) {
    assertThat(out("lines " + command)).isEqualTo(expected);
    assertThat(out("ints " + command)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lines counts @a @b --top 3 | 3=3/2=2/1=1/",
        "lines counts @a @b @c --min 3 | 4=3/",
        "ints union @a @b --format cidr | 0.0.0.1/32/0.0.0.2/31/0.0.0.4/32/",
        "ints contains @a 2 0.0.0.2/31 3-4 9 | 2=yes/0.0.0.2/31=yes/3-4=partly/9=no/"
      })
  void eachHasSomethingOfItsOwn(String command, String expected) {
    assertThat(out(command)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "ints counts @a, lines counts",
    "lines distinct @a --top 3, goes with counts",
    "lines counts @a --top 0, at least 1",
    "lines counts @a --rows, does not apply",
    "lines overlap @a @a @a @a @a @a @a @a @a, up to 8",
    "ints distinct @a --ordered --format cidr, ascending",
    "ints distinct @a --rows -o @x.roaring, ascending",
    "ints overlap @a @b --format roaring, counts",
    "ints overlap @a @b -o @x.u32, promises",
    "ints distinct @a --rows -o @x.png, ascending",
    "lines distinct @t.csv --column id --rows -o @x.tsv, promises"
  })
  void whatMakesNoSenseIsRefused(String command, String reason) {
    assertThatThrownBy(() -> out(command))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aMapIsThePictureOfTheResult() {
    assertThat(out("ints once @a -o @map.png --count")).isEqualTo("2/");
    var expected = Bitmap.unsigned32();
    expected.addRange(1, 3);
    assertThat(folder.resolve("map.png"))
        .hasBinaryContent(Cards.picture(expected.view(0, 64)).png());
  }

  @Test
  void theHelpListsEveryOperation() {
    var help = Cli.execute(words("lines --help"), new Console.Notebook()).toString();
    assertThat(Operation.values()).allMatch(operation -> help.contains(operation.meaning()));
  }

  @Test
  void aMagicsValueHoldsItsResultEvenOnceTheInputIsGone() throws IOException {
    var lines = (LineReport) Cli.execute(words("lines repeated @a"), new Console.Notebook());
    var ints = (IntegerReport) Cli.execute(words("ints once @a"), new Console.Notebook());
    Files.delete(folder.resolve("a"));
    assertThat(lines.result().toList()).containsExactly("3");
    assertThat(ints.result().toArray()).containsExactly(1, 2);
  }
}
