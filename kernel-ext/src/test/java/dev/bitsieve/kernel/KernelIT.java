package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.job.Quantities;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
class KernelIT {
  @TempDir static Path folder;
  private static KernelClient kernel;

  @BeforeAll
  static void start() throws IOException {
    kernel = new KernelClient(folder, "env HOME=\"$PWD\" BITSIEVE_HEAP=3g bitsieve-kernel");
    assertThat(kernel.run("%bloom size --n 1e6 --p 0.01"))
        .as("a magic in the very first cell")
        .contains("9,592,957");
  }

  @AfterAll
  static void stop() {
    kernel.close();
  }

  @Test
  void editedRerunsAndLargeResultsDoNotFillTheHeap() {
    kernel.run("var kept = Bitmap.unsigned32(); kept.add(99);");
    for (int run = 0; run < 30; run++) {
      assertThat(
              kernel.run(
                  "var big = Bitmap.ofSize((1L << 32) - "
                      + run
                      + ");\nbig.add("
                      + run
                      + ");\nbig.min()"))
          .isEqualTo("OptionalLong[" + run + "]");
    }
    for (int run = 0; run < 30; run++) {
      assertThat(kernel.run("Optional.of(Bitmap.ofSize((1L << 32) - " + run + "))"))
          .startsWith("Optional[Bitmap: 0 of");
    }
    for (int run = 0; run < 2; run++) {
      kernel.run("var same = Bitmap.unsigned32();");
      assertThat(kernel.run("List.of(kept.contains(99), big.contains(29), same.count())"))
          .isEqualTo("[true, true, 0]");
    }
    assertThat(kernel.run("%memory")).contains("kept", "512 MiB");
    kernel.run("kept = big = same = null;");
  }

  @Test
  void redefiningOneVariableLeavesOthersIntact() {
    kernel.run(
        "int m = 100; var bits = new long[m]; int twice = 2 * m; var data = new long[1 << 20]; IntSupplier length = () -> data.length;");
    kernel.run("int m = 200;");
    kernel.run("var data = new long[1 << 21];");
    assertThat(kernel.run("List.of(bits.length, twice, length.getAsInt())"))
        .isEqualTo("[100, 200, 2097152]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Bitmap.unsigned32().addAll(Integers.uniform(1L << 40, 1))",
        "Sweep.bloom().n(1000).probes(1L << 34).trials(2000).run()",
        "%lines distinct generate:n=1e9 --memory 50M --scratch ."
      })
  void theStopButtonEndsWorkersAndScratch(String job) {
    assertThat(kernel.stopAt("left", job)).contains(", stopped");
    assertThat(
            kernel.run(
                "Thread.getAllStackTraces().values().stream().filter(stack -> Arrays.toString(stack).contains(\"Crew.work\")).count()"))
        .isEqualTo("0");
    assertThat(folder.toFile().list()).noneMatch(name -> name.contains("scratch"));
  }

  @Test
  void failuresAreOneMessageAndTheKernelLives() {
    assertThat(kernel.run("BloomFilter.of(1L << 36, 3)"))
        .contains("needs 8 GiB", "limited to 3 GiB", "BITSIEVE_HEAP")
        .doesNotContain("\tat ");
    assertThat(kernel.run("Bitmap.ofSize(10).add(-1)"))
        .contains("toUnsignedLong")
        .doesNotContain("\tat ");
    assertThat(kernel.run("new long[1_000_000_000]")).contains("Out of memory");
    assertThat(
            kernel.run(
                "new Object() { public String toString() { throw new StackOverflowError(); } }"))
        .contains("could not be shown");
    assertThat(kernel.run("Table.create(IntColumn.create(\"i\", 1, 2))")).isEqualTo("i\n1\n2");
  }

  @Test
  void magicsTakeQuotesVariablesAndPathsWithSpaces() throws IOException {
    Files.writeString(folder.resolve("my \"$m$\" a\\b.txt"), "1\n2\n2\n");
    assertThat(kernel.run("%ints once 'my \"$m$\" a\\b.txt'")).contains("Result: 1 value");
    assertThat(
            kernel.run(
                "int keys = 500;\nvar swept = %bloom sweep --n ${keys} --k 1..3\nswept.table().rowCount()"))
        .endsWith("\n3");
    assertThat(
            kernel.run(
                "%generate lines --n 50 -o \"two words\"\nvar found = %lines distinct two\\ words\nfound.count()"))
        .endsWith("\n50");
    assertThat(kernel.run("%lines distinct \"open")).contains("not closed");
    assertThat(kernel.run("%%time\n6 * 7")).matches("42\nTime: .*s");
    assertThat(kernel.run("%bitsieve")).contains("%memory", "repeated, overlap", "merge");
    assertThat(kernel.run("\"\"\"\n  x = %d\n  %d\"\"\".formatted(1, 2)")).isEqualTo("x = 1\n2");
  }

  @Test
  void magicsExpandAsAShellDoesAndGiveTypedResults() throws IOException {
    Files.createDirectory(folder.resolve("logs"));
    Files.writeString(folder.resolve("logs/a.log"), "1\n2\n");
    Files.writeString(folder.resolve("logs/b.log"), "2\n3\n");
    Files.writeString(folder.resolve("logs/.hidden.log"), "4\n");
    Files.writeString(folder.resolve("ids.csv"), "id,name\n5,a\n");
    assertThat(kernel.run("var both = %ints intersect ~/logs/*.log // the two\nboth.count()"))
        .endsWith("\n1");
    assertThat(kernel.run("// timed\n%%time\n%ints union l?gs/[ab].log # a comment"))
        .contains("Result: 3 values", "Time: ");
    assertThat(kernel.run("var has = %ints --column id contains ids.csv 5\nhas.count()"))
        .endsWith("\n1");
    assertThat(
            kernel.run(
                "%bloom build logs/a.log -o a.bloom\nvar q = %bloom query a.bloom logs/a.log\nq.count()"))
        .endsWith("\n2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      value = {
        "BloomFilter.forCapacity(| → The smallest filter",
        "BloomFilter.forCapacity| → long keys, double rate",
        "BloomFilter.forCa|pacity(1, 0.1) → The smallest filter",
        "%memory\\nvar unrun = BloomFilter.of(9, 1);\\nunrun.addAll(| → on all cores",
        "new ArrayList<String>().stream(| → Returns a sequential Stream",
        "exploreBloom(1, | → As exploreBloom(), starting",
        "%bloom sweep --n 5| → --bits-per-key"
      })
  void shiftTabExplainsWhereverTheCursorIs(String cell, String help) {
    assertThat(kernel.ask("inspect_request", cell.replace("\\n", "\n")).toString())
        .contains(help)
        .doesNotContain("{@");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      value = {
        "%in| → %ints",
        "%bloom sw| --n 5 → %bloom sweep --n 5",
        "%lines inters| → %lines intersect",
        "%bloom sweep --bits| → %bloom sweep --bits-per-key",
        "%ints once --format ip| → %ints once --format ipv4",
        "%lines once ~/tab| → %lines once ~/tab\\ me.txt",
        "%bloom size --n ${Long.MAX_V| → %bloom size --n ${Long.MAX_VALUE",
        "var z = %bloom size --n 1\\nz.bitsP| → var z = %bloom size --n 1\\nz.bitsPerKey()",
        "/* 😀 */ int one() { return 1; } BloomFilt| → /* 😀 */ int one() { return 1; } BloomFilter"
      })
  void tabCompletesInAndBelowMagics(String cell, String completed) throws IOException {
    Files.writeString(folder.resolve("tab me.txt"), "");
    var typed = cell.replace("\\n", "\n");
    var reply = kernel.ask("complete_request", typed);
    var text = new StringBuilder(typed.replace("|", ""));
    text.replace(
        text.offsetByCodePoints(0, reply.get("cursor_start").getAsInt()),
        text.offsetByCodePoints(0, reply.get("cursor_end").getAsInt()),
        reply.getAsJsonArray("matches").get(0).getAsString());
    assertThat(text).hasToString(completed.replace("\\n", "\n"));
  }

  @Test
  void errorsQuoteTheUsersLinesInNoColour() {
    kernel.run("long third(long[] row) {\n  return row[2];\n}");
    assertThat(kernel.run("int fine = 1;\nthird(new long[1])"))
        .matches(
            "ERROR Cell \\d+, line 2\n    third\\(new long\\[1]\\)\nCell \\d+, line 2\n +return row\\[2];\n.*Index 2 out.*")
        .doesNotContainPattern("\033\\[[0-9;]*[349]");
    assertThat(kernel.run("%memory\nint typo = nope;"))
        .contains("line 2\n    int typo = nope;\n               ^^^^\n", "cannot find symbol");
    assertThat(kernel.run("%lines once ${nope}"))
        .contains("%lines once ${nope}")
        .doesNotContain("magic(");
    assertThat(kernel.run("throw new Exception(\"top\", new IOException(\"root\"));"))
        .contains("top", "root");
    assertThat(kernel.run("show(null); show(1, null);")).isEqualTo("null\n1\nnull");
    assertThat(kernel.run("table(\"a, b\", List.of(List.of(1, 2, 3)))"))
        .contains("Row 1 has 3 cells, but the table has 2 columns");
  }

  @Test
  void noImportedNameIsAmbiguous() throws IOException {
    try (var files = Files.walk(Checkout.DIST.resolve("sources"))) {
      var names =
          files
              .filter(file ->
                  file.toString()
                      .matches(
                          ".*/dev/bitsieve/(bitmap|bloom|display|input|interop|job|shard|sweep|table)/\\w+\\.java"))
              .filter(file -> contentOf(file.toFile()).contains("\npublic "))
              .map(file -> file.getFileName().toString().replace(".java", ".class"));
      assertThat(
              kernel.run(
                  names.collect(
                      Collectors.joining(
                          ", ",
                          "List.of(Table.class, Row.class, XYChart.class, Path.class, ",
                          ").size() > 40"))))
          .isEqualTo("true");
    }
  }

  @Test
  void theLatestSliderValueWinsAndAReloadedPageGetsIt() {
    var opened = kernel.finish(kernel.start("exploreBloom();"));
    assertThat(KernelClient.text(opened)).as("the still picture").contains("Measured rate");
    for (int power = 8; power <= 20; power++) {
      type(opened, "\"value\":\"256\"", Integer.toString(1 << power));
    }
    awaitPicture("m = 1,048,576");
    kernel.send(
        "shell",
        "comm_open",
        Map.of("comm_id", "page", "target_name", "jupyter.widget.control", "data", Map.of()));
    kernel.send(
        "shell", "comm_msg", Map.of("comm_id", "page", "data", Map.of("method", "request_states")));
    assertThat(awaitPicture("update_states")).contains("m = 1,048,576");
  }

  @Test
  void aFilterIsSizedByARateAndThenFilledKeyByKey() {
    var opened = kernel.finish(kernel.start("exploreBloom(64, 2, 1000);"));
    type(opened, "size for p", "1%");
    var size = Sizing.given().n(1000).p(0.01).solve();
    var shape = "m = %s, k = %d".formatted(Quantities.count(size.m()), size.k());
    awaitPicture(shape + ", n = 1,000");
    send(opened, "Add one key", Map.of("method", "custom", "content", Map.of("event", "click")));
    assertThat(awaitPicture(shape + ", n = 1,001")).contains("key 1001", "mean over all filters");
    type(opened, "size for p", "often");
    awaitPicture("is not a rate");
  }

  @Test
  void aProcessOfItsOwnGivesATypedReport() {
    kernel.run(
        "var own = %bitsieve lines intersect generate:n=1000,side=a generate:n=1000,side=b --count");
    assertThat(
            kernel.run(
                "List.of(own.count(), own.way().read(), own.checksum() == LinePair.of(1000, 0.1, 1).shared().checksum())"))
        .contains("[100, 2000, true]");
  }

  @Test
  void anExplorerGoesToATypedValueAndFollowsItsVariable() {
    var opened =
        kernel.finish(
            kernel.start(
                "var explored = Bitmap.unsigned32(); explored.add(3_141_592_653L); explore(explored);"));
    type(opened, "go to", "3,141,592,653");
    assertThat(awaitPicture("echo_update")).as("for a second tab").contains("3,141,592,653");
    assertThat(awaitPicture("3141592653 is set")).contains("3141592576 to 3141592831");
    kernel.start("var explored = Bitmap.ofSize(4_000_000_000L);");
    awaitPicture("3141592653 is clear");
    kernel.run("explored = null;");
  }

  /// Types into the widget whose first state holds `sign`.
  private static void type(List<KernelClient.Message> opened, String sign, String text) {
    send(opened, sign, Map.of("method", "update", "state", Map.of("value", text)));
  }

  private static void send(List<KernelClient.Message> opened, String sign, Map<String, ?> data) {
    var widget =
        opened.stream()
            .filter(message -> message.type().equals("comm_open"))
            .map(KernelClient.Message::content)
            .filter(content -> content.toString().contains(sign))
            .findFirst()
            .orElseThrow();
    kernel.send(
        "shell", "comm_msg", Map.of("comm_id", widget.get("comm_id").getAsString(), "data", data));
  }

  private static String awaitPicture(String text) {
    return kernel
        .readUntil(
            "iopub",
            message ->
                message.type().equals("comm_msg") && message.content().toString().contains(text))
        .getLast()
        .content()
        .toString();
  }

  /// An example states a result in a comment, `// => text`, at the end of a statement.
  @Test
  void theManualsExamplesGiveWhatTheySay() throws IOException {
    var pages =
        Stream.concat(
            Stream.of(Checkout.ROOT.resolve("README.md").toFile()),
            Stream.of(Checkout.ROOT.resolve("docs").toFile().listFiles()));
    var softly = new SoftAssertions();
    for (var page :
        pages
            .filter(file -> file.getName().endsWith(".md") && !file.getName().equals("spark.md"))
            .toList()) {
      for (var example =
              Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(page.toPath()));
          example.find(); ) {
        var code = example.group(1);
        int done = 0;
        for (var claim = Pattern.compile("// => (.+)").matcher(code);
            claim.find();
            done = claim.end()) {
          var part = code.substring(done, claim.start());
          softly
              .assertThat(kernel.run(part))
              .as(page.getName() + ": " + part)
              .containsPattern("(?<![\\d,.])" + Pattern.quote(claim.group(1)) + "(?![,.]?\\d)")
              .doesNotContain("ERROR");
        }
        softly.assertThat(done).as(page.getName() + " states no result in: " + code).isPositive();
        softly.assertThat(kernel.run(code.substring(done))).as(code).doesNotContain("ERROR");
      }
    }
    kernel.run("var seen = 0; var counts = 0; var ids = 0;");
    softly.assertAll();
  }
}
