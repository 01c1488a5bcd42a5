package dev.bitsieve.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.Lines;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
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
import org.roaringbitmap.RoaringBitmap;

@Timeout(300)
class SparkIT {
  private static final String JAR = System.getProperty("bitsieve.spark.jar");
  private static final String SUBMIT = "org.apache.spark.deploy.SparkSubmit";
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
            "spark.driver.maxResultSize",
            "400k", // room for one copy of the example's filter
            "spark.shuffle.io.maxRetries",
            "0",
            "spark.default.parallelism",
            "4",
            "spark.bitsieve.splitSize",
            splitSize)
        .forEach(settings::set);
    return new JavaSparkContext(settings);
  }

  private static List<String> parts(Path folder) {
    var files =
        Stream.of(folder.toFile().listFiles())
            .filter(file -> file.getName().startsWith("part"))
            .sorted();
    return files.flatMap(file -> Lines.of(file.toPath()).raw().toList().stream()).toList();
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
  void theJarReadsParquetOnTheCluster() throws Exception {
    try (var duckdb = DriverManager.getConnection("jdbc:duckdb:");
        var sql = duckdb.createStatement()) {
      for (var codec : List.of("snappy", "zstd")) {
        sql.execute(
            "COPY (SELECT range AS id, 'a,b' AS note FROM range(3)) TO '%s/%s.parquet' (COMPRESSION %s)"
                .formatted(home, codec, codec));
      }
    }
    Files.writeString(home.resolve("known.jsonl"), "{\"id\": 1}\n");
    var command =
        "--master %s --conf spark.ui.enabled=false %s lines subtract *.parquet known.jsonl rows --column id --rows"
            .formatted(cluster.url, JAR);
    int status = cluster.start("parquet", SUBMIT, List.of(command.split(" "))).waitFor();
    assertThat(Files.readString(home.resolve("parquet.log"))).contains("Wrote 4 rows");
    assertThat(status).isZero();
    assertThat(Files.readAllLines(home.resolve("rows/part-r-00001.csv")))
        .containsExactly("id,note", "0,\"a,b\"", "2,\"a,b\"");
  }

  /// The jar is compiled against a newer RoaringBitmap than the one that Spark brings.
  @Test
  void theJarReadsRoaringFilesOnTheCluster() throws Exception {
    var roaring = RoaringBitmap.bitmapOf(5, 70_000, -1);
    roaring.add(1_000_000L, 1_200_000L);
    try (var out = new DataOutputStream(Files.newOutputStream(home.resolve("set.roaring")))) {
      roaring.serialize(out);
    }
    Files.writeString(home.resolve("asked.txt"), "5\n6\n1100000\n4294967295\n");
    var command =
        "--master %s --conf spark.ui.enabled=false %s ints intersect set.roaring asked.txt held"
            .formatted(cluster.url, JAR);
    assertThat(cluster.start("roaring", SUBMIT, List.of(command.split(" "))).waitFor()).isZero();
    assertThat(parts(home.resolve("held"))).containsExactlyInAnyOrder("5", "1100000", "4294967295");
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
    int status = cluster.start("submit", SUBMIT, arguments).waitFor();
    assertThat(Files.readString(home.resolve("submit.log"))).contains("Wrote 20,000 lines");
    assertThat(parts(home.resolve("both"))).hasSize(20_000);
    assertThat(status).isZero();
  }
}
