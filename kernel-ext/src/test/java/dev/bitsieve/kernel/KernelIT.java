package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
class KernelIT {
  @TempDir static Path folder;
  private static KernelClient kernel;

  @BeforeAll
  static void start() throws IOException {
    kernel = new KernelClient(folder, "env BITSIEVE_HEAP=3g bitsieve-kernel");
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
        "Sweep.bloom().n(1000).probes(1L << 38).run()",
        "%lines distinct generate:n=1e9 --memory 50M --scratch ."
      })
  void theStopButtonEndsWorkersAndScratch(String job) {
    var request = kernel.start(job);
    kernel.readUntil(
        "iopub",
        message ->
            message.type().equals("update_display_data")
                && message.content().toString().contains("left"));
    kernel.send("control", "interrupt_request", Map.of());
    assertThat(KernelClient.text(kernel.finish(request))).contains(", stopped");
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
    assertThat(kernel.run("%ints once 'my \"$m$\" a\\b.txt'")).contains("Values: 1");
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
    assertThat(kernel.run("%bitsieve")).contains("%memory");
    assertThat(kernel.run("\"\"\"\n  x = %d\n  %d\"\"\".formatted(1, 2)")).isEqualTo("x = 1\n2");
  }

  @Test
  void shiftTabShowsParameterNamesAndJavadoc() {
    var code = "BloomFilter.forCapacity(";
    var request =
        kernel.send(
            "shell",
            "inspect_request",
            Map.of("code", code, "cursor_pos", code.length() - 2, "detail_level", 0));
    assertThat(
            kernel
                .readUntil("shell", message -> message.parent().equals(request))
                .getLast()
                .content()
                .toString())
        .contains("long keys, double rate", "The smallest filter");
  }

  @Test
  void noImportedNameIsAmbiguous() throws IOException {
    try (var files = Files.walk(Checkout.DIST.resolve("sources"))) {
      var names =
          files
              .filter(
                  file ->
                      file.toString()
                          .matches(
                              ".*/(bitmap|bloom|display|input|interop|job|shard|sweep|table)/\\w+\\.java"))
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
    Function<String, String> widget =
        name ->
            opened.stream()
                .filter(
                    message ->
                        message.type().equals("comm_open")
                            && message
                                .content()
                                .toString()
                                .contains("\"description\":\"" + name + "\""))
                .findAny()
                .orElseThrow()
                .content()
                .get("comm_id")
                .getAsString();
    for (int power = 8; power <= 20; power++) {
      kernel.send(
          "shell",
          "comm_msg",
          Map.of(
              "comm_id",
              widget.apply("m"),
              "data",
              Map.of("method", "update", "state", Map.of("value", 1 << power))));
    }
    kernel.readUntil(
        "iopub",
        message ->
            message.type().equals("comm_msg")
                && message.content().toString().contains("m = 1,048,576"));
    kernel.send(
        "shell",
        "comm_open",
        Map.of("comm_id", "page", "target_name", "jupyter.widget.control", "data", Map.of()));
    kernel.send(
        "shell", "comm_msg", Map.of("comm_id", "page", "data", Map.of("method", "request_states")));
    assertThat(
            kernel
                .readUntil(
                    "iopub", message -> message.content().toString().contains("update_states"))
                .getLast()
                .content()
                .toString())
        .contains("m = 1,048,576", "FloatLogSliderModel");
  }

  @Test
  void theManualsExamplesRun() throws IOException {
    var pages =
        Stream.concat(
            Stream.of(Checkout.ROOT.resolve("README.md").toFile()),
            Stream.of(Checkout.ROOT.resolve("docs").toFile().listFiles()));
    for (var page :
        pages
            .filter(file -> file.getName().endsWith(".md") && !file.getName().equals("spark.md"))
            .toList()) {
      for (var example =
              Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(page.toPath()));
          example.find(); ) {
        assertThat(kernel.run(example.group(1))).as(page.getName()).doesNotContain("ERROR");
      }
    }
    kernel.run("var seen = 0; var counts = 0; var ids = 0;");
  }
}
