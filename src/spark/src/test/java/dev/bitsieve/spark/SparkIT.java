package dev.bitsieve.spark;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.Lines;
import dev.bitsieve.shard.LineSets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SparkIT {
  private static final String JAR = System.getProperty("bitsieve.spark.jar");
  private static final Path MANUAL = Path.of("../../docs/spark.md");

  @TempDir static Path home;
  private static Cluster cluster;
  private static LinePair pair;

  @BeforeAll
  static void start() throws IOException {
    cluster = new Cluster(home);
    pair = LinePair.of(200_000, 0.1, 1).repeatedByZipf(2);
    pair.a().writeTo(home.resolve("a.txt"));
    pair.b().writeTo(home.resolve("b.txt"));
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static JavaSparkContext connect(String master, String splitSize) {
    var settings = new SparkConf().setMaster(master).setAppName("test").setJars(new String[] {JAR});
    Map.of(
            "spark.ui.enabled",
            "false",
            "spark.executor.memory",
            "600m",
            "spark.executor.extraJavaOptions",
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "spark.shuffle.io.maxRetries",
            "0",
            "spark.default.parallelism",
            "4",
            "spark.bitsieve.splitSize",
            splitSize)
        .forEach(settings::set);
    return new JavaSparkContext(settings);
  }

  private static SparkInput input(String name) {
    return SparkInput.of(home.resolve(name).toString());
  }

  private static List<String> parts(Path folder) {
    var files =
        Stream.of(folder.toFile().listFiles())
            .filter(file -> file.getName().startsWith("part"))
            .sorted();
    return files.flatMap(file -> Lines.of(file.toPath()).raw().toList().stream()).toList();
  }

  private static List<String> written(SparkResult result) {
    var folder = home.resolve("out" + System.nanoTime());
    long count = result.writeTo(folder.toString());
    assertThat(parts(folder)).hasSize((int) count);
    return parts(folder);
  }

  private static void assertSame(SparkResult result, LineSets local) {
    assertThat(written(result).stream().sorted().toList()).isEqualTo(local.toList());
  }

  @Test
  void aJobSurvivesLosingAnExecutorAndItsShuffledBlocks() throws IOException {
    try (var spark = connect(cluster.url, "500K")) {
      var killed = new AtomicBoolean();
      var lost = new CountDownLatch(1);
      spark
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onStageCompleted(SparkListenerStageCompleted stage) {
                  killed.set(killed.get() || cluster.killAnExecutor());
                }

                @Override
                public void onExecutorRemoved(SparkListenerExecutorRemoved executor) {
                  lost.countDown();
                }
              });
      var folder = home.toString();
      // The manual's example:
      var sets = SparkSets.on(spark);
      var a = SparkInput.of(folder + "/a.txt");
      var b = SparkInput.of(folder + "/b.txt");
      long shared = sets.intersect(a, b).writeTo(folder + "/shared");
      var filter = sets.addAll(BloomFilter.forCapacity(200_000, 0.01), a);
      // Its end.
      assertThat(lost.getCount()).isZero();
      assertThat(shared).isEqualTo(20_000);
      assertThat(Lines.of(parts(home.resolve("shared"))).checksum())
          .isEqualTo(pair.shared().checksum());
      var local = BloomFilter.forCapacity(200_000, 0.01);
      local.addAll(pair.a());
      assertThat(List.of(filter.fill(), filter.union(local).fill())).containsOnly(local.fill());
    }
    var example = Files.readString(MANUAL).split("```java\n", 2)[1].split("```", 2)[0];
    assertThat(Files.readString(Path.of("src/test/java/dev/bitsieve/spark/SparkIT.java")))
        .containsIgnoringWhitespaces("example:" + example + "// Its end.");
  }

  @Test
  void theManualsSubmitCommandRuns() throws Exception {
    var line =
        Files.readString(MANUAL)
            .split("```sh\nspark-submit", 2)[1]
            .split("```", 2)[0]
            .replace("\\\n", "");
    var words =
        line.replace("spark://HOST:7077", cluster.url)
            .replace("/data/", "")
            .strip()
            .split("\\s+", -1);
    var arguments =
        Stream.concat(
                Stream.of("--conf", "spark.ui.enabled=false"),
                Stream.of(words).map(word -> word.equals("bitsieve-spark-all.jar") ? JAR : word))
            .toList();
    int status =
        cluster.start("submit", "org.apache.spark.deploy.SparkSubmit", arguments).waitFor();
    assertThat(Files.readString(home.resolve("submit.log"))).contains("Wrote 20,000 lines");
    assertThat(status).isZero();
  }

  @Test
  void inputsMeanWhatTheyMeanLocally() throws IOException {
    var random = new Random(1);
    Supplier<String> text =
        () ->
            random
                .ints(1500, 0, 2000)
                .mapToObj(id -> (id * 2_000_003L) + List.of("\n", "\r\n", "\r", "\n\n").get(id % 4))
                .collect(Collectors.joining("", "\uFEFFid\n", "7"));
    var plain = Files.writeString(home.resolve("plain.txt"), text.get());
    var wide = Files.writeString(home.resolve("wide.txt"), text.get(), UTF_16LE);
    var zipped = home.resolve("zipped.gz");
    try (var gzip = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      gzip.write((text.get() + "\n127.255.255.0/24\n128.0.0.0/24\n").getBytes(UTF_8));
    }
    var binary = home.resolve("values.u32");
    IntegerSets.distinct(Integers.of(plain)).writeTo(binary);
    try (var spark = connect("local[2]", "3001")) {
      var sets = SparkSets.on(spark);
      assertSame(
          sets.intersect(input("plain.txt"), input("wide.txt")),
          LineSets.intersect(Lines.of(plain), Lines.of(wide)));
      assertSame(
          sets.subtract(input("plain.txt"), input("zipped.gz")),
          LineSets.subtract(Lines.of(plain), Lines.of(zipped)));
      assertSame(
          sets.union(input("plain.txt").raw(), input("wide.txt")),
          LineSets.union(Lines.of(plain).raw(), Lines.of(wide)));
      assertSame(sets.once(input("plain.txt")), LineSets.once(Lines.of(plain)));
      assertSame(
          sets.distinct(input("wide.txt").column(CsvColumn.named("ID"))),
          LineSets.distinct(Lines.of(wide).column("ID")));
      for (var file : List.of(plain, zipped, binary)) {
        var local = new ByteArrayOutputStream();
        IntegerSets.once(Integers.of(file)).writeTo(local);
        assertThat(written(sets.onceIntegers(SparkInput.of(file.toString()))))
            .isEqualTo(local.toString(UTF_8).lines().toList());
      }
      assertThat(sets.distinctIntegers(input("plain.txt")).count())
          .isEqualTo(Files.size(binary) / 4);
    }
  }
}
