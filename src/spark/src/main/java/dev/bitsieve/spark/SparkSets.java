package dev.bitsieve.spark;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;

/// Set operations on lines and integers, and building a filter, for inputs past one machine. The
/// results are those of `LineSets`, [IntegerSets] and [BloomFilter].
public final class SparkSets {
  private static final long MIN_MEMORY = 16_000_000;

  private final Driver driver;

  private SparkSets(JavaSparkContext spark, long memory, long splitBytes) {
    if (memory < MIN_MEMORY || splitBytes < 1000) {
      throw new IllegalArgumentException(
          "spark.bitsieve.taskMemory must be at least 16M and spark.bitsieve.splitSize at least 1K, but they are %s and %s."
              .formatted(Quantities.bytes(memory), Quantities.bytes(splitBytes)));
    }
    var hadoop = new SerializableConfiguration(spark.hadoopConfiguration());
    driver = new Driver(spark, new Task(memory, hadoop, Caller.typesFlags()), splitBytes);
  }

  /// Reads the settings `spark.bitsieve.taskMemory` (200M) and `spark.bitsieve.splitSize` (128M).
  public static SparkSets on(JavaSparkContext spark) {
    var settings = spark.getConf();
    return new SparkSets(
        spark,
        Quantities.parseBytes(settings.get("spark.bitsieve.taskMemory", "200M")),
        Quantities.parseBytes(settings.get("spark.bitsieve.splitSize", "128M")));
  }

  /// The same, with another budget for each task than `spark.bitsieve.taskMemory`.
  public SparkSets memory(String size) {
    return new SparkSets(driver.spark(), Quantities.parseBytes(size), driver.splitBytes());
  }

  /// Any operation, on lines.
  public SparkResult lines(Operation operation, SparkInput first, SparkInput... others) {
    var request = request(operation, first, others);
    // As locally, if one input ignores letter case, all do.
    if (request.inputs().stream().anyMatch(SparkInput::ignoresCase)) {
      request = request.on(request.inputs().stream().map(SparkInput::ignoringCase).toList());
    }
    return new SparkResult(driver, request, Optional.empty());
  }

  /// Any operation that [IntegerSets] has. The values ascend through the part files.
  public SparkResult integers(Operation operation, SparkInput first, SparkInput... others) {
    var _ =
        IntegerSets.of(operation, List.of(Integers.of(new long[0]))); // refuses what a task would
    return new SparkResult(
        driver, request(operation, first, others), Optional.of(IntegerFormat.DECIMAL));
  }

  private static Request<SparkInput> request(
      Operation operation, SparkInput first, SparkInput[] others) {
    return Request.of(operation, Stream.concat(Stream.of(first), Stream.of(others)).toList());
  }

  public SparkResult intersect(SparkInput a, SparkInput... others) {
    return lines(Operation.INTERSECT, a, others);
  }

  /// The lines of `a` that no other input has.
  public SparkResult subtract(SparkInput a, SparkInput... others) {
    return lines(Operation.SUBTRACT, a, others);
  }

  public SparkResult union(SparkInput a, SparkInput... others) {
    return lines(Operation.UNION, a, others);
  }

  public SparkResult distinct(SparkInput lines) {
    return lines(Operation.DISTINCT, lines);
  }

  /// The lines that appear exactly once.
  public SparkResult once(SparkInput lines) {
    return lines(Operation.ONCE, lines);
  }

  public SparkResult distinctIntegers(SparkInput values) {
    return integers(Operation.DISTINCT, values);
  }

  /// The integers that appear exactly once.
  public SparkResult onceIntegers(SparkInput values) {
    return integers(Operation.ONCE, values);
  }

  /// As [#addAll], and saves the filter to `file`, which must not exist yet.
  BloomFilter build(BloomFilter start, SparkInput keys, String file) {
    var path = driver.newOutput(file);
    FileFormat.SAVED.requireNamedBy(Path.of(path.getName()));
    var filter = addAll(start, keys);
    FilterBytes.save(filter, path, driver.spark().hadoopConfiguration());
    return filter;
  }

  /// A filter like `start` that also holds every line of `keys`. Each task holds a copy of it,
  /// beside its budget, and so does the driver.
  public BloomFilter addAll(BloomFilter start, SparkInput keys) {
    var spark = driver.spark();
    var task = driver.task();
    var splits = driver.splits(keys, false);
    var empty = spark.broadcast(FilterBytes.of(start));
    var filled =
        spark
            .parallelize(splits, Math.clamp(splits.size(), 1, spark.defaultParallelism()))
            .mapPartitions(own -> {
              var filter = FilterBytes.toFilter(empty.value());
              var resources = task.resources().withMemory(task.memory() + filter.bits() / 8);
              own.forEachRemaining(split ->
                  task.call(() -> filter.addAll(Keys.of(split.keys(task.hadoop())), resources)));
              return List.of(FilterBytes.of(filter)).iterator();
            });
    try {
      // The last union is made on an executor, since maxResultSize counts every copy that returns.
      return FilterBytes.toFilter(
          driver.run(() ->
              filled.treeAggregate(new byte[0], FilterBytes::union, FilterBytes::union, 2, true)));
    } finally {
      empty.destroy(false);
    }
  }
}
