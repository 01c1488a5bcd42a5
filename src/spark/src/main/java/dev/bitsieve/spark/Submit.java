package dev.bitsieve.spark;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/// The entry point for `spark-submit`.
public final class Submit {
  private Submit() {}

  public static void main(String[] arguments) {
    var settings = new SparkConf().setIfMissing("spark.app.name", "bitsieve");
    try {
      System.out.println(
          Caller.withFlags(() -> {
            var job = parse(new Words(List.of(arguments), settings));
            try (var spark = new JavaSparkContext(settings)) {
              return job.apply(spark);
            }
          }));
    } catch (IllegalArgumentException | BitsieveException e) {
      System.err.println("bitsieve: " + e.getMessage());
      System.exit(e instanceof BitsieveException ? 1 : 2);
    }
  }

  /// A job that gives its summary. Most wrong usage is refused here, before a cluster is waited
  /// for.
  static Function<JavaSparkContext, String> parse(Words words) {
    var operands = words.operands();
    if (operands.size() < 4) {
      throw usage();
    }
    var memory = words.option("memory");
    Function<JavaSparkContext, SparkSets> sets =
        spark -> memory.map(SparkSets.on(spark)::memory).orElseGet(() -> SparkSets.on(spark));
    var job =
        switch (operands.getFirst()) {
          case "lines", "ints" -> operation(words);
          case "bloom" -> build(words);
          default -> throw usage();
        };
    words.requireAllRead();
    return sets.andThen(job);
  }

  private static Function<SparkSets, String> operation(Words words) {
    var operands = words.operands();
    var operation = Operation.named(operands.get(1));
    var inputs = words.inputs(operands.subList(2, operands.size() - 1));
    if (inputs.size() < operation.leastOperands()) {
      throw usage();
    }
    boolean ofIntegers = operands.getFirst().equals("ints");
    boolean rows = words.isOn("rows");
    boolean ordered = words.isOn("ordered");
    var min = words.option("min").map(Quantities::parseCount);
    var top = words.option("top").map(Quantities::parseCount);
    var format = words.option("format").map(Submit::formatNamed);
    return sets -> {
      var others = inputs.stream().skip(1).toArray(SparkInput[]::new);
      var result =
          ofIntegers
              ? sets.integers(operation, inputs.getFirst(), others)
              : sets.lines(operation, inputs.getFirst(), others);
      result = rows ? result.rows() : ordered ? result.ordered() : result;
      result = min.map(result::min).orElse(result);
      result = top.map(result::top).orElse(result);
      result = format.map(result::format).orElse(result);
      long count = result.writeTo(operands.getLast());
      return operation == Operation.OVERLAP
          ? "Wrote the overlap of " + Quantities.count(count, "key")
          : "Wrote " + Quantities.count(count, rows ? "row" : ofIntegers ? "value" : "line");
    };
  }

  private static IntegerFormat formatNamed(String name) {
    return Stream.of(IntegerFormat.values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "--format is one of %s, not '%s'."
                    .formatted(
                        List.of(IntegerFormat.values()).toString().toLowerCase(Locale.ROOT),
                        name)));
  }

  private static Function<SparkSets, String> build(Words words) {
    var operands = words.operands();
    if (operands.size() != 6 || !operands.get(1).equals("build")) {
      throw usage();
    }
    var keys = words.inputs(operands.subList(2, 3)).getFirst();
    var empty =
        BloomFilter.forCapacity(
            Quantities.parseCount(operands.get(4)),
            Quantities.parseNumber(operands.get(5)).doubleValue());
    return sets -> sets.build(empty, keys, operands.get(3)).toString();
  }

  private static IllegalArgumentException usage() {
    var operations =
        Stream.of(Operation.values())
            .map(operation ->
                "  %-24s%s%n"
                    .formatted(operation + " " + operation.operands(), operation.meaning()))
            .collect(Collectors.joining());
    return new IllegalArgumentException(
        """
        Usage: lines|ints OPERATION INPUT... OUTPUT [OPTION...]
               bloom build INPUT OUTPUT KEYS RATE [OPTION...]
        %sThe options are those of the command line that say how to read and what to give, and --memory for each task.\
        """
            .formatted(operations));
  }
}
