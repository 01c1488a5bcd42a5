package dev.bitsieve.spark;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.job.Quantities;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/// The entry point for `spark-submit`.
public final class Submit {
  private static final String USAGE =
      """
      Usage: lines intersect|subtract|union A B OUTPUT
             lines distinct|once INPUT OUTPUT
             ints distinct|once INPUT OUTPUT
             bloom build INPUT OUTPUT KEYS RATE
      Settings, by --conf: spark.bitsieve.column, .header, .separator, .raw, .taskMemory, .splitSize""";

  private Submit() {}

  public static void main(String[] arguments) throws IOException {
    var words = List.of(arguments);
    var command = words.size() < 2 ? "" : words.get(0) + " " + words.get(1);
    int expected =
        command.matches("lines (intersect|subtract|union)")
            ? 5
            : command.matches("(lines|ints) (distinct|once)")
                ? 4
                : command.equals("bloom build") ? 6 : -1;
    if (words.size() != expected) {
      System.err.println(USAGE);
      System.exit(2);
    }
    try (var spark =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "bitsieve"))) {
      System.out.println(run(command, words.subList(2, words.size()), spark));
    }
  }

  private static String run(String command, List<String> operands, JavaSparkContext spark)
      throws IOException {
    var sets = SparkSets.on(spark);
    var first = input(operands.getFirst(), spark.getConf());
    if (command.equals("bloom build")) {
      var filter =
          sets.addAll(
              BloomFilter.forCapacity(
                  Quantities.parseCount(operands.get(2)), Double.parseDouble(operands.get(3))),
              first);
      var file = new Path(operands.get(1));
      try (var out = file.getFileSystem(spark.hadoopConfiguration()).create(file, false)) {
        out.write(FilterBytes.of(filter));
      }
      return filter.toString();
    }
    var second = input(operands.get(1), spark.getConf());
    var result =
        switch (command) {
          case "lines intersect" -> sets.intersect(first, second);
          case "lines subtract" -> sets.subtract(first, second);
          case "lines union" -> sets.union(first, second);
          case "lines distinct" -> sets.distinct(first);
          case "lines once" -> sets.once(first);
          case "ints distinct" -> sets.distinctIntegers(first);
          default -> sets.onceIntegers(first);
        };
    return "Wrote " + Quantities.count(result.writeTo(operands.getLast()), "line");
  }

  private static SparkInput input(String path, SparkConf settings) {
    Function<String, Optional<String>> setting =
        name ->
            Optional.of(settings.get("spark.bitsieve." + name, ""))
                .filter(value -> !value.isEmpty());
    var column =
        setting
            .apply("column")
            .map(
                name ->
                    CsvColumn.parse(
                        name,
                        setting
                            .apply("header")
                            .map(_ -> settings.getBoolean("spark.bitsieve.header", true))
                            .orElse(null)))
            .map(
                chosen ->
                    setting
                        .apply("separator")
                        .map(CsvColumn::parseSeparator)
                        .map(chosen::separatedBy)
                        .orElse(chosen));
    return new SparkInput(
        path, settings.getBoolean("spark.bitsieve.raw", false), column.orElse(null));
  }
}
