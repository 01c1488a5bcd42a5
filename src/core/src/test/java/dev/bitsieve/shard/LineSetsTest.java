package dev.bitsieve.shard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.JobStoppedException;
import dev.bitsieve.job.Quantities;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineSetsTest {
  @TempDir Path folder;

  private static Lines pipe(byte[] bytes) {
    return Lines.of(new ByteArrayInputStream(bytes), "pipe");
  }

  private static List<String> randomLines(Random random, int longest) {
    int range = 1 + random.nextInt(20_000);
    return random
        .ints(random.nextInt(12_000), 0, range)
        .mapToObj(id -> id + "x".repeat(id * 31 % longest))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "QUERIES, 1G, 1G, 0, false",
    "QUERIES, 2M, 1G, 1, false",
    "QUERIES, 100K, 1G, 2, false",
    "QUERIES, 1M, 100K, 0, true",
    "URLS, 10M, 1G, 0, false",
    "URLS, 1M, 1G, 1, false"
  })
  void everyBudgetGivesTheSameSet(
      LineStyle style, String memory, String scratch, int levels, boolean severalPasses) {
    var pair = LinePair.of(300_000, 0.1, 5).as(style);
    var sets =
        LineSets.intersect(pair.a(), pair.b())
            .memory(memory)
            .threads(64)
            .scratch(folder)
            .scratchLimit(scratch);
    var report = sets.run();
    assertThat(List.of(report.count(), report.checksum(), report.linesRead()))
        .containsExactly(30_000L, pair.shared().checksum(), 600_000L);
    assertThat(report.levels()).isEqualTo(levels);
    assertThat(report.passes() > 1).isEqualTo(severalPasses);
    assertThat(report.passes()).isEqualTo(sets.plan().passes());
    assertThat(report.peakMemory()).isLessThanOrEqualTo(Quantities.parseBytes(memory));
    assertThat(report.peakScratch()).isLessThanOrEqualTo(Quantities.parseBytes(scratch));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void bytesAreData() {
    var out = new ByteArrayOutputStream();
    LineSets.intersect(
            pipe(("x\n".repeat(4000) + "a\u00FF\nb\0c").getBytes(ISO_8859_1)),
            pipe(("y\n".repeat(4000) + "a\u00FE\r\nb\0c\r\n").getBytes(ISO_8859_1)))
        .writeTo(out);
    assertThat(out.toByteArray()).containsExactly('b', 0, 'c', '\n');
    assertThat(LineSets.intersect(pipe(new byte[0]), Lines.of(List.of("a"))).toList()).isEmpty();
    assertThat(LineSets.once(pipe("\na\r\na\n".getBytes(UTF_8)).raw()).toList())
        .containsExactly("", "a", "a\r");
  }

  @Test
  void aLongLineIsFoundOrRefusedButNeverSkipped() {
    var line = "y".repeat(5_000_000);
    var many = IntStream.range(0, 40).mapToObj(i -> i + line).toList();
    assertThat(
            LineSets.intersect(Lines.of(many), Lines.of(many.subList(1, 40)))
                .memory("170M")
                .run()
                .count())
        .isEqualTo(39);
    assertThatThrownBy(
            () -> LineSets.distinct(Lines.of(List.of("a", "", line))).memory("100M").run())
        .hasMessageContainingAll("list, line 3", "memory");
  }

  @Test
  void aHotLineTakesNeitherMemoryNorScratch() {
    var report =
        LineSets.once(pipe(("hot line\n".repeat(2_000_000) + "cold").getBytes(UTF_8)))
            .memory("500K")
            .run();
    assertThat(report.preview()).containsExactly("cold");
    assertThat(report.bytesSpilled()).isZero();
  }

  @Test
  void troubleWithScratchIsExplainedAndLeavesNothing() throws IOException {
    var lines = LinePair.of(500_000, 0, 1).a();
    var old = Files.writeString(folder.resolve("out"), "old");
    var text = new ByteArrayOutputStream();
    LineSets.distinct(lines).writeTo(text);
    assertThatThrownBy(() ->
            LineSets.distinct(lines).memory("1M").scratch(folder.resolve("missing")).writeTo(old))
        .hasMessageContainingAll("missing", "scratch(folder)");

    assertThatThrownBy(() ->
            LineSets.distinct(LinePair.of(5_000_000, 0, 1).a())
                .memory("100K")
                .scratch(folder)
                .scratchLimit("1K")
                .writeTo(old))
        .hasMessageContainingAll(folder.toString(), "MB", "scratchLimit(size)");
    assertThatThrownBy(() ->
            LineSets.distinct(pipe(text.toByteArray()))
                .memory("1M")
                .scratch(folder)
                .scratchLimit("1M")
                .writeTo(old))
        .hasMessageContaining("read again");
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void anInputThatChangesBetweenPassesIsAnError() {
    var file = folder.resolve("in");
    LinePair.of(200_000, 0, 1).a().writeTo(file);
    var changed = new AtomicBoolean();
    var meddler =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int start, int length) {
            if (!changed.getAndSet(true)) {
              LinePair.of(200_000, 0, 2).a().writeTo(file);
            }
          }
        };
    assertThatThrownBy(() ->
            LineSets.distinct(Lines.of(file)).memory("500K").scratchLimit("1M").writeTo(meddler))
        .hasMessageContaining("changed between");
  }

  @Test
  void theOutputMayBeAnInput() throws IOException {
    var file = Files.writeString(folder.resolve("a"), "1\n2\n");
    LineSets.subtract(Lines.of(file), Lines.of(List.of("1")))
        .writeTo(Files.createSymbolicLink(folder.resolve("link"), file));
    assertThat(file).hasContent("2\n");
  }

  @Test
  @Timeout(60)
  void aStalledPipeCanBeStopped() throws Exception {
    var stalled = new CountDownLatch(1);
    var forever = new CompletableFuture<Integer>();
    var pipe =
        new InputStream() {
          @Override
          public int read() {
            return read(new byte[1], 0, 1);
          }

          @Override
          public int read(byte[] bytes, int start, int length) {
            stalled.countDown();
            return forever.join(); // deaf to interrupts, as a real pipe is
          }
        };
    var job =
        new FutureTask<>(() ->
            LineSets.distinct(
                    Lines.of(
                        new SequenceInputStream(
                            new ByteArrayInputStream("a\n".repeat(3_000_000).getBytes(UTF_8)),
                            pipe),
                        "pipe"))
                .run());
    var thread = Thread.ofPlatform().start(job);
    stalled.await();
    thread.interrupt();
    assertThatThrownBy(job::get).hasCauseInstanceOf(JobStoppedException.class);
    forever.complete(-1);
  }

  /// Other machines, and shards saved earlier, rely on these.
  @ParameterizedTest
  @CsvSource({
    "'', 39580",
    "oak, 20346",
    "192.0.2.1, 45031",
    "größer, 58607",
    "https://example.org/a/rather/long/path?with=query, 18816"
  })
  void aLinesShardNeverChanges(String line, int shard) {
    assertThat(Shards.of(65_536).shardOf(line)).isEqualTo(shard);
    assertThat(Shards.of(16).shardOf(line)).isEqualTo(shard / 4096);
  }

  /// The first looks far larger than it is, and the second far smaller.
  @ParameterizedTest
  @CsvSource({"600000, 100000, 0", "0, 30000, 1000000"})
  void aWrongEstimateOfACompressedFileCostsFewPasses(int equal, int different, int similar)
      throws IOException {
    var random = new Random(1);
    var text = new StringBuilder("the same line again\n".repeat(equal));
    for (int i = 0; i < different; i++) {
      var noise = new byte[similar > 0 ? 120 : 18];
      random.nextBytes(noise);
      text.append(Base64.getEncoder().encodeToString(noise)).append('\n');
    }
    IntStream.range(0, similar)
        .forEach(i -> text.append("a line much like the next: ").append(i).append('\n'));
    var plain = Files.writeString(folder.resolve("plain"), text);
    var packed = folder.resolve("packed.gz");
    Lines.of(plain).writeTo(packed);

    var reports =
        Stream.of(plain, packed)
            .map(file ->
                LineSets.distinct(Lines.of(file))
                    .memory("1M")
                    .scratchLimit(text.length() / 6)
                    .run())
            .toList();
    assertThat(reports.getLast().count()).isEqualTo(Math.min(1, equal) + different + similar);
    assertThat(reports.getLast().checksum()).isEqualTo(reports.getFirst().checksum());
    assertThat(reports.getLast().passes()).isBetween(2, 10);
  }

  @Test
  void aTableOfKeysHasAHeaderAndNoFormula() {
    var keys =
        Lines.of(List.of("a,b", "say \"hi\"", "=1+1", "-5", "@x|y", "+SUM(1)", "#7", "plain"));
    var file = folder.resolve("keys.csv");
    assertThat(LineSets.counts(keys).top(9).writeTo(file).guardedCells()).isEqualTo(3);
    assertThat(file)
        .hasContent(
            """
            count,key
            1,"#7"
            1,'+SUM(1)
            1,-5
            1,'=1+1
            1,"'@x|y"
            1,"a,b"
            1,plain
            1,"say ""hi\"""
            """);
    var text = folder.resolve("keys.txt");
    LineSets.distinct(keys).writeTo(text);
    assertThat(Lines.of(text).checksum()).isEqualTo(keys.checksum());
    assertThatThrownBy(() -> LineSets.distinct(keys).writeTo(folder.resolve("keys.u32")))
        .hasMessageContaining(".txt");
  }

  @Test
  @Timeout(60)
  void aLargeResultIsSpilledAndFreedOnceUnreachable() throws InterruptedException {
    var pair = LinePair.of(200_000, 0.1, 1);
    var onlyInA = LineSets.subtract(pair.a(), pair.b()).memory("2M").scratch(folder).result();
    assertThat(folder).isNotEmptyDirectory();
    assertThat(LineSets.subtract(pair.a(), onlyInA).run().checksum())
        .isEqualTo(pair.shared().checksum());
    assertThat(LineSets.intersect(onlyInA, pair.a()).run().count()).isEqualTo(180_000);
    onlyInA = null;
    while (folder.toFile().list().length > 0) {
      System.gc();
      Thread.sleep(10);
    }
  }

  @Test
  void aResultThatWasOnlyWrittenIsMadeAgainOrRefused() throws IOException {
    var file = Files.writeString(folder.resolve("a"), "1\n2\n2\n");
    assertThat(LineSets.once(Lines.of(file)).run().result().toList()).containsExactly("1");
    var overwritten = LineSets.repeated(Lines.of(file)).writeTo(file);
    assertThatThrownBy(overwritten::result).hasMessageContaining("changed");
  }

  @Test
  void splittingPutsEachLineInItsShard() throws IOException {
    var lines = randomLines(new Random(3), 400);
    var shards = Shards.of(7);
    var files = shards.split(Lines.of(lines), folder.resolve("parts"));
    for (int shard = 0; shard < 7; shard++) {
      int number = shard;
      assertThat(Files.readAllLines(files.get(shard)).stream().sorted().toList())
          .isEqualTo(
              lines.stream().filter(line -> shards.shardOf(line) == number).sorted().toList());
    }
    assertThatThrownBy(() -> shards.split(Lines.of(lines), folder.resolve("parts")))
        .hasMessageContaining("not an empty folder");
  }
}
