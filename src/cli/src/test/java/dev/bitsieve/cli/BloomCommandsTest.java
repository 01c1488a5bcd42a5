package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bloom.FilterType;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BloomCommandsTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("a"), "1\n5\n9\n6\n3\n25\n8\n" + "7\n".repeat(20));
    Files.writeString(folder.resolve("b"), "25\r\n4000000000\r\n3");
    Files.writeString(folder.resolve("empty"), "");
  }

  /// Words that start with `@` name files in the test's folder.
  private Result run(String line, InputStream in, OutputStream out) {
    var err = new ByteArrayOutputStream();
    var words =
        Stream.of(line.split(" "))
            .map(
                word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
    int status =
        Main.run(words.toList(), new Console.Terminal(in, out), new PrintStream(err, true, UTF_8));
    return new Result(status, out.toString(), err.toString(UTF_8));
  }

  private Result run(String line) {
    return run(line, InputStream.nullInputStream(), new ByteArrayOutputStream());
  }

  private String out(String line) {
    var result = run(line);
    assertThat(result.status).as(result.err).isZero();
    return result.out;
  }

  static Stream<String> kinds() {
    return Stream.concat(
        Stream.of(FilterType.values()).map(type -> "--filter " + type),
        Stream.of("--format guava", "--format parquet"));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aBuiltFilterFindsItsKeysInOrder(String option) {
    boolean foreign = option.contains("format");
    for (var keys : List.of("text", "integer", "int32")) {
      assertThat(run("bloom build @a -o @filter --p 1e-6 --keys " + keys + " " + option).err)
          .contains("27 read");
      assertThat(out("bloom query @filter @b" + (foreign ? " --keys " + keys : "")))
          .isEqualTo("25\n3\n");
    }
    assertThat(out("bloom info @filter")).containsPattern(" [6-9] keys|Keys: 8");
    assertThat(run("bloom query @filter @empty").status)
        .isEqualTo(foreign ? Main.WRONG_USAGE : Main.DONE);
  }

  @Test
  void aQueryReadsKeysAsTheFilterDid() {
    out("bloom build @b -o @filter --raw --p 1e-6");
    assertThat(out("bloom query @filter @b --count")).isEqualTo("3\n");
    assertThat(out("bloom info @filter")).contains("Keys are read: raw");
  }

  @Test
  void aFilterGoesToStandardOutput() throws IOException {
    try (var out = Files.newOutputStream(folder.resolve("piped"))) {
      assertThat(run("bloom build @a -o -", InputStream.nullInputStream(), out).status).isZero();
    }
    assertThat(out("bloom query @piped @a --count")).isEqualTo("27\n");
  }

  @Test
  @Timeout(20)
  void aSlowPipeIsAnsweredAsItsLinesArrive() throws Exception {
    out("bloom build @a -o @filter --p 1e-6");
    var questions = Pipe.open();
    var answers = Pipe.open();
    var query =
        Thread.ofPlatform()
            .start(() ->
                run(
                    "bloom query @filter -",
                    Channels.newInputStream(questions.source()),
                    new BufferedOutputStream(Channels.newOutputStream(answers.sink()))));
    try (var asked = Channels.newOutputStream(questions.sink())) {
      var answered = new BufferedReader(Channels.newReader(answers.source(), UTF_8));
      for (var key : List.of("25", "9")) {
        asked.write(("absent\n" + key + "\n").getBytes(UTF_8));
        assertThat(answered.readLine()).isEqualTo(key);
      }
    }
    query.join();
  }

  @ParameterizedTest
  @CsvSource({"--filter classic, ''", "--filter cuckoo, ''", "--format guava, --keys text"})
  void filtersMerge(String option, String keys) {
    out("bloom build @a -o @first --n 100 --p 1e-6 " + option);
    out("bloom build @b -o @second --n 100 --p 1e-6 " + option);
    out("bloom merge @first @second -o @first " + keys);
    assertThat(
            out("bloom query @first @a --count " + keys)
                + out("bloom query @first @b --count " + keys))
        .isEqualTo("27\n3\n");
    out("bloom build @b -o @second " + option);
    assertThat(run("bloom merge @first @second -o @union " + keys).err)
        .contains("differ in", "the same --n");
    assertThat(folder.resolve("union")).doesNotExist();
  }

  @Test
  void filtersAreSizedChosenAndSwept() {
    assertThat(out("bloom size --n 3 --m 32 --k 7")).contains("p\t0.007815");
    assertThat(out("bloom size --m 256MiB --p 1%"))
        .isEqualTo(out("bloom size --size 256Mi --p 0.01"))
        .contains("m\t2147483648");
    assertThat(out("bloom choose --n 1e4 --p 0.01 --removes").lines())
        .hasSize(3)
        .element(1)
        .asString()
        .startsWith("cuckoo,");
    assertThat(out("bloom sweep --k 1..3 --bits-per-key 4,8 --n 1e3 --probes 1e4").lines())
        .hasSize(7)
        .first()
        .asString()
        .startsWith("filter,n,m,k,trials,probes,false_positives,measured,low,high,theory,");
    out(
        "bloom sweep @a --absent @b --keys integer --trials 9 --chart heat -o @sweep.svg -o @sweep.tsv");
    assertThat(folder.resolve("sweep.svg")).content(UTF_8).contains("Measured rate");
    assertThat(folder.resolve("sweep.tsv")).content(UTF_8).contains("classic\t8\t80\t", "\t9\t9\t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "build @a -o @a | also the input",
        "sweep @a -o @a | also the input",
        "sweep @b --absent @a -o @a | also the input",
        "query @b @a -o @a | also the input",
        "query @a @b -o @a | also the input",
        "sweep --n 1e11 --m 1e12 -o @missing/x.csv | no folder",
        "build @a -o @missing/x | no folder",
        "sweep --n 1e11 --m 1e12 -o @x.xlsx | xlsx",
        "build @a -o @x.csv | csv",
        "build @a -o @filter --p 0,01 | 1%",
        "build @a -o @filter --filter ribbon --n 5 | leave out --n",
        "sweep @empty | has no keys",
        "sweep @a --absent @a | nothing to probe with",
        "sweep --trials 1e9 | 100,000",
        "sweep --n 1,500 --m 14,400 | one number or several",
        "sweep --chart heat | -o sweep.png",
        "choose --n 1e6 | --size",
        "choose --n 1e6 --p 0.01 --size 1M | No filter fits"
      })
  void mistakesAreRefusedBeforeTheWork(String command, String message) {
    var result = run("bloom " + command);
    assertThat(result.err).contains(message).doesNotContain("Exception");
    assertThat(result.status).isNotZero();
    assertThat(folder.resolve("a")).content(UTF_8).startsWith("1\n5\n");
  }
}
