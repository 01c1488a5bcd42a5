package dev.bitsieve.bench;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.input.Lines;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.spark.SparkInput;
import dev.bitsieve.spark.SparkSets;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/// Our operations on Spark against Spark's own, in one local session with a 1 GB heap.
final class SparkBenchmarks {
  private SparkBenchmarks() {}

  static void run() throws Exception {
    try (var bench = new Workbench();
        var session =
            SparkSession.builder()
                .master("local[" + Workbench.CORES + "]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.local.dir", bench.folder.toString())
                .getOrCreate()) {
      var pair = LinePair.of(15_625_000, 0.1, 1).as(LineStyle.URLS);
      pair.a().writeTo(bench.file("a"));
      pair.b().writeTo(bench.file("b"));
      var a = bench.file("a").toString();
      var b = bench.file("b").toString();
      var sets = SparkSets.on(JavaSparkContext.fromSparkContext(session.sparkContext()));
      var ours = List.of(SparkInput.of(a), SparkInput.of(b));
      var first = session.read().text(a);
      var second = session.read().text(b);
      race(bench, Operation.INTERSECT, sets, ours, first.intersect(second));
      race(bench, Operation.SUBTRACT, sets, ours, first.except(second));
      race(
          bench,
          Operation.ONCE,
          sets,
          ours,
          first.union(second).groupBy("value").count().where("count = 1").select("value"));
    }
  }

  private static void race(
      Workbench bench,
      Operation operation,
      SparkSets sets,
      List<SparkInput> inputs,
      Dataset<Row> theirs)
      throws Exception {
    new Race(operation + " of 2 x 1 GB of 64-byte URLs, 10% shared, on Spark", 0)
        .add(
            "bitsieve SparkSets",
            writingParts(
                bench,
                out -> sets.lines(operation, inputs.getFirst(), inputs.getLast()).writeTo(out)))
        .add("Spark's Dataset", writingParts(bench, out -> theirs.write().text(out)))
        .run(0, 1);
  }

  private static Race.Entrant writingParts(Workbench bench, Consumer<String> job) {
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
