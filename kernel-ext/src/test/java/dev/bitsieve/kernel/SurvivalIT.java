package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// No cell costs the user their session.
@Timeout(240)
class SurvivalIT {
  private static final String GO = "System.out.println(\"go\");";

  @TempDir static Path folder;
  private static KernelClient kernel;

  @BeforeAll
  static void start() throws IOException {
    kernel = new KernelClient(folder, "env BITSIEVE_HEAP=400m bitsieve-kernel");
    kernel.run(
        """
        var good = Bitmap.ofSize(50_000_000);
        good.add(7);
        long derived = good.count();
        record Point(int x) {}
        var point = new Point(4);
        int two() { return 2; }
        var turns = new java.util.concurrent.atomic.LongAdder();\
        """);
  }

  @AfterAll
  static void stop() {
    kernel.close();
  }

  @AfterEach
  void stopWorksAndTheEarlierVariablesAreThere() {
    assertThat(kernel.stopAt("go", "{" + GO + "for (long i = 0; i >= 0; i++) {} }"))
        .contains("was interrupted");
    assertThat(kernel.run("List.of(good.contains(7), derived, point.x(), two())"))
        .isEqualTo("[true, 1, 4, 2]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "var s = new HashSet<Long>(); Integers.distinct(100_000_000, 42).forEach(s::add);",
        "var arrays = new ArrayList<long[]>(); while (true) arrays.add(new long[70_000]);",
        "class Link { Link next; } Link head = null; while (true) { var link = new Link(); link.next = head; head = link; }",
        "IntStream.range(0, Integer.MAX_VALUE).boxed().collect(Collectors.toSet())",
        "var good = new long[1_000_000_000];"
      })
  void aFullHeapFailsOnlyItsCell(String cell) {
    assertThat(kernel.run(cell)).contains("Out of memory", "variables are kept");
  }

  @Test
  void anOlderVariableThatFillsTheHeapIsKept() {
    kernel.run("var older = new LinkedList<Integer>(List.of(-1));");
    assertThat(kernel.run("while (true) older.add(1000);")).contains("still nearly full", "older");
    assertThat(kernel.run("older.getFirst()")).isEqualTo("-1");
    kernel.run("older = null; System.gc();");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) try { turns.increment(); } catch (Exception e) {}",
        "LongStream.range(0, 1L << 60).forEach(turns::add);",
        "LongStream.range(0, 1L << 60).parallel().forEach(i -> turns.increment());",
        "Thread.ofPlatform().start(() -> { while (true) turns.increment(); }).join();"
      })
  void stopEndsLoopsOfOnesOwn(String loop) {
    assertThat(kernel.stopAt("go", "{" + GO + loop + "}")).contains("was interrupted");
    assertThat(kernel.run("long seen = turns.sum(); Thread.sleep(100); turns.sum() - seen"))
        .isEqualTo("0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "var good = Bitmap.ofSize(-1);",
        "var good = Bitmap.ofSiz(1);",
        "var good = \"another type\".substring(99);",
        "int two() { return \"\"; }",
        "record Point(int x) { int y() { return \"\"; } }",
        "int deep(int n) { return deep(n + 1) + 1; } deep(0)",
        "System.exit(0);"
      })
  void aFailedCellChangesNothing(String cell) {
    assertThat(kernel.run(cell)).startsWith("ERROR").hasSizeLessThan(500);
  }

  @Test
  void aStoppedEditKeepsTheOldValue() {
    kernel.run("Bitmap slowly() {" + GO + "while (true) {} }");
    assertThat(kernel.stopAt("go", "var good = slowly();")).contains("was interrupted");
  }

  @Test
  void aFloodOfOutputIsCutShort() {
    assertThat(kernel.run("for (int i = 0; i < 300_000; i++) System.out.println(\"line \" + i);"))
        .startsWith("line 0\n")
        .contains("Too much output", "line 299999")
        .hasSizeLessThan(2_000_000);
    assertThat(kernel.stopAt("Too much output", "while (true) show(1);")).contains("Stopped");
  }

  @Test
  void anErrorOrStopDropsTheQueuedCells() {
    var failing = kernel.start("Thread.sleep(200); 1 / 0");
    var queued = kernel.start("derived = 99;");
    kernel.finish(failing);
    assertThat(kernel.reply(queued).get("status").getAsString()).isEqualTo("aborted");

    kernel.start(GO + "while (true) {}");
    queued = kernel.start("derived = 99;");
    kernel.readUntil("iopub", message -> message.type().equals("stream"));
    kernel.send("control", "interrupt_request", Map.of());
    assertThat(kernel.reply(queued).get("status").getAsString()).isEqualTo("aborted");
  }
}
