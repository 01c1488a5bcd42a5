package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  /// Words that start with `@` name files in the test's folder.
  private Result run(String line, String input) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var words =
        Pattern.compile(" ")
            .splitAsStream(line)
            .map(
                word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
    int status =
        Main.run(
            words.toList(),
            new Console.Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out),
            new PrintStream(err, true, UTF_8));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private String out(String line) {
    var result = run(line, "");
    assertThat(result.status).as(result.err).isZero();
    return result.out;
  }

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("a"), "1\n5\n9\n6\n3\n25\n7\n8\n7\n8\n7\n9\n");
    Files.writeString(folder.resolve("b"), "25\r\n4000000000\r\n3");
    Files.writeString(folder.resolve("table"), "name;ID\nx;3\ny;\nz;4\n");
  }

  @ParameterizedTest
  @CsvSource({
    "once @a, 1 3 5 6 25",
    "intersect @a @b, 3 25",
    "subtract @b @a, 4000000000",
    "union @b @b, 3 25 4000000000",
    "distinct @table --column id, 3 4",
    "distinct @table --column 2 --header --separator ;, 3 4",
    "distinct @a --count, 8"
  })
  void integersAndLinesGiveTheSameSets(String command, String expected) {
    assertThat(out("ints " + command).lines()).containsExactly(expected.split(" "));
    assertThat(out("lines " + command).lines()).containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void resultsGoToStandardOutputAndTheSummaryToStandardError() {
    var result = run("ints contains - 10.0.0.9 7", "address\n10.0.0.0/24\n");
    assertThat(result.out).isEqualTo("10.0.0.9\tyes\n7\tno\n");
    assertThat(result.err).contains("skipped 'address'");
    assertThat(out("ints distinct @b --format ipv4")).endsWith("238.107.40.0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"u32", "roaring"})
  void binaryResultsCanBeReadBack(String ending) {
    out("ints distinct @b -o @result." + ending);
    assertThat(out("ints union @result." + ending + " @b")).isEqualTo("3\n25\n4000000000\n");
  }

  @Test
  void generatedFilesShareWhatTheyClaim() {
    out("generate lines --n 1e4 --shared 0.25 --style urls --repeats 3 --zipf -o @left");
    assertThat(out("lines intersect @left generate:n=10_000,shared=0.25,style=urls,side=b --count"))
        .isEqualTo("2500\n");
    out("generate ints --n 5000 --distinct -o @values");
    assertThat(out("ints once @values --count")).isEqualTo("5000\n");
  }

  @ParameterizedTest
  @CsvSource({
    "lines intersect @a, 2, intersect' takes at least 2 files",
    "lines merge @a, 2, no operation",
    "ints once @a --memory 1M, 2, 128M",
    "ints once @a --column 1, 2, --no-header",
    "lines union - -, 2, only one",
    "bloom size --n many, 2, whole number",
    "bloom, 2, Name a command",
    "ints once @missing, 1, no such file",
    "ints once @table, 1, --column",
    "bloom info @a, 1, not a whole filter",
    "lines distinct @a -o /dev/full, 1, Cannot write"
  })
  void mistakesGetAMessageAndAStatus(String command, int status, String message) {
    var result = run(command, "");
    assertThat(result.err).contains(message).doesNotContain("Exception");
    assertThat(result.status).isEqualTo(status);
    assertThat(result.out).isEmpty();
  }
}
