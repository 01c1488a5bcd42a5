package dev.bitsieve.bench;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.spark.SparkInput;
import dev.bitsieve.spark.SparkResult;
import dev.bitsieve.spark.SparkSets;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/// Our operations on Spark against Spark's own, in one local session with a 1 GB heap.
final class SparkBenchmarks {
  private final Workbench bench;
  private final SparkSession session;
  private final SparkSets sets;

  private SparkBenchmarks(Workbench bench, SparkSession session) {
    this.bench = bench;
    this.session = session;
    sets = SparkSets.on(JavaSparkContext.fromSparkContext(session.sparkContext()));
  }

  static void run() throws Exception {
    try (var bench = new Workbench();
        var session =
            SparkSession.builder()
                .master("local[" + Workbench.CORES + "]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.local.dir", bench.folder.toString())
                .getOrCreate()) {
      var races = new SparkBenchmarks(bench, session);
      races.all(1000, 3);
      races.all(5_000_000, 1);
    }
  }

  private void all(long lines, int rounds) throws Exception {
    var pair = LinePair.of(lines, 0.1, 1).as(LineStyle.URLS);
    pair.a().writeTo(bench.file("a"));
    pair.b().writeTo(bench.file("b"));
    bench.shell("bitsieve generate ints --n " + 4 * lines + " -o values");
    var a = SparkInput.of(path("a"));
    var b = SparkInput.of(path("b"));
    var ab = SparkInput.of(path("a") + "," + path("b"));
    var first = session.read().text(path("a"));
    var second = session.read().text(path("b"));
    var counted = first.union(second).groupBy("value").count();
    var values = session.read().schema("value BIGINT").csv(path("values")).groupBy("value").count();
    var size = ", on Spark, with " + Quantities.count(lines, "URL") + " a side";
    race("intersect" + size, sets.intersect(a, b), first.intersect(second)).run(0, rounds);
    race("subtract" + size, sets.subtract(a, b), first.except(second)).run(0, rounds);
    race(
            "subtract --rows" + size,
            sets.subtract(a, b).rows(),
            first.join(second, "value", "left_anti"))
        .run(0, rounds);
    race("union" + size, sets.union(a, b), first.union(second).distinct()).run(0, rounds);
    race("once" + size, sets.once(ab), counted.where("count = 1").select("value")).run(0, rounds);
    race(
            "counts" + size,
            sets.lines(Operation.COUNTS, ab),
            counted.selectExpr("concat_ws(chr(9), count, value)"))
        .run(0, rounds);
    race(
            "ints once, on Spark, with " + Quantities.count(4 * lines, "value"),
            sets.onceIntegers(SparkInput.of(path("values"))),
            values.where("count = 1").selectExpr("string(value)"))
        .run(0, rounds);
    var key = pair.shared().toList().getFirst();
    new Race("bloom build" + size, 0)
        .add(
            "bitsieve SparkSets",
            clock ->
                clock
                    .time(() -> sets.addAll(BloomFilter.forCapacity(lines, 0.01), a))
                    .mightContain(key))
        .add(
            "Spark's Dataset",
            clock ->
                clock.time(() -> first.stat().bloomFilter("value", lines, 0.01)).mightContain(key))
        .run(0, rounds);
  }

  private String path(String name) {
    return bench.file(name).toString();
  }

  private Race race(String title, SparkResult ours, Dataset<Row> theirs) {
    return new Race(title, 0)
        .add("bitsieve SparkSets", writingParts(ours::writeTo))
        .add("Spark's Dataset", writingParts(out -> theirs.write().text(out)));
  }

  private Race.Entrant writingParts(Consumer<String> job) {
    var out = bench.file("parts").toFile();
    return clock -> {
      FileUtils.deleteDirectory(out);
      bench.shell("sync");
      return clock.then(
          () -> job.accept(out.toString()),
          () ->
              "checksum "
                  + Long.toHexString(
                      Stream.of(requireNonNull(out.listFiles()))
                          .filter(part -> part.getName().startsWith("part"))
                          .mapToLong(part -> Lines.of(part.toPath()).checksum())
                          .sum()));
    };
  }
}
