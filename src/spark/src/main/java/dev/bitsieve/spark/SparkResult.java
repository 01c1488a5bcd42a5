package dev.bitsieve.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.Caller;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Overlap;
import dev.bitsieve.sets.Request;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.NullWritable;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// A result that has not been computed yet. [#count], [#overlap] and [#writeTo] each run a Spark
/// job. The other methods give another result, as those of `LineSets` and `IntegerSets` do.
public final class SparkResult {
  private final Driver driver;
  private final Request<SparkInput> request;

  /// Present if the keys are integers.
  private final Optional<IntegerFormat> format;

  SparkResult(Driver driver, Request<SparkInput> request, Optional<IntegerFormat> format) {
    this.driver = driver;
    this.request = request;
    this.format = format;
  }

  /// The whole rows, in their order. Each part file has the header of the file that it comes from.
  public SparkResult rows() {
    return shaped(Request.Shape.ROWS);
  }

  /// The keys in the order of their first appearance.
  public SparkResult ordered() {
    return shaped(Request.Shape.ORDERED);
  }

  private SparkResult shaped(Request.Shape shape) {
    return new SparkResult(driver, request.as(shape), format);
  }

  /// Of `counts`, just the lines that appear at least so many times.
  public SparkResult min(long times) {
    return new SparkResult(driver, request.withLeastCount(times), format);
  }

  /// Of `counts`, just so many lines, the most frequent first.
  public SparkResult top(long lines) {
    return new SparkResult(driver, request.withTop(lines), format);
  }

  /// How integers are written. The default is decimal.
  public SparkResult format(IntegerFormat format) {
    if (this.format.isEmpty()) {
      throw new IllegalArgumentException(
          Caller.terms("--format", "format(...)") + " goes with integers, not with lines.");
    }
    return new SparkResult(driver, request, Optional.of(format));
  }

  /// The lines, values or rows. Of an overlap, the keys that are in any input.
  public long count() {
    var sides = splits();
    var task = driver.task();
    var counts =
        request.top().isPresent()
                || (needsPlaces(sides) && request.operation() != Operation.OVERLAP)
            ? parts(sides).map(PartFile::count)
            : partitions(sides).map(partition -> task.call(partition.job()::run).count());
    return driver.run(() -> counts.fold(0L, Long::sum));
  }

  /// The result of `overlap`.
  public Overlap overlap() {
    if (request.operation() != Operation.OVERLAP) {
      throw new IllegalArgumentException(
          "This is a result of " + request.operation() + ", not of overlap.");
    }
    var task = driver.task();
    var regions =
        partitions(splits())
            .flatMapToPair(partition ->
                task.call(partition.job()::run).overlap().regions().stream()
                    .map(region -> new Tuple2<>(region.members(), region.keys()))
                    .iterator());
    var keysByState = new long[1 << request.inputs().size()];
    driver
        .run(() -> regions.reduceByKeyLocally(Long::sum))
        .forEach((state, keys) -> keysByState[state] = keys);
    return Overlap.of(request.inputs().stream().map(SparkInput::path).toList(), keysByState);
  }

  /// Writes part files to `folder`, which must not exist yet, and returns the [#count].
  public long writeTo(String folder) {
    var output = driver.newOutput(folder);
    var parts = request.operation() == Operation.OVERLAP ? partOf(overlap()) : parts(splits());
    // Spark applies a final stage's accumulator once for each partition, even if a task is retried.
    var count = parts.context().longAccumulator();
    var counted =
        parts.mapToPair(part -> {
          count.add(part.count());
          return new Tuple2<>(NullWritable.get(), part);
        });
    return driver.runInto(
        output,
        () -> {
          counted.saveAsNewAPIHadoopFile(
              output.toString(),
              NullWritable.class,
              PartFile.class,
              PartFile.Format.class,
              driver.spark().hadoopConfiguration());
          return count.sum();
        });
  }

  private JavaRDD<PartFile> partOf(Overlap overlap) {
    long total = overlap.total();
    var text = total == 0 ? "" : overlap + "\n";
    return driver
        .each(List.of(text))
        .map(own -> {
          var bytes = new Spool();
          bytes.add(0, own.getBytes(UTF_8));
          return new PartFile("", total, bytes);
        });
  }

  private List<List<Split>> splits() {
    return driver.splits(request.sides(), format.isPresent());
  }

  /// Letter case and a table's whole records imply an order, as they do locally.
  private boolean needsPlaces(List<List<Split>> sides) {
    return request.shape() != Request.Shape.KEYS
        || (format.isEmpty() && request.inputs().getFirst().ignoresCase())
        || sides.stream().anyMatch(this::hasWholeRecords);
  }

  private boolean hasWholeRecords(List<Split> side) {
    return side.stream().anyMatch(split -> split.isWholeRecords(driver.task().hadoop()));
  }

  private OrderedJob orderedJob(List<List<Split>> sides) {
    if (format.orElse(IntegerFormat.DECIMAL) != IntegerFormat.DECIMAL) {
      throw new IllegalArgumentException(
          "On Spark, only ascending values take a format. Leave out "
              + Caller.terms("--format.", "format()."));
    }
    var operation = request.operation();
    boolean everyRow = request.shape() == Request.Shape.ROWS;
    boolean copiesRows =
        everyRow || (operation != Operation.COUNTS && hasWholeRecords(sides.getFirst()));
    return new OrderedJob(driver.task(), operation, request.leastCount(), everyRow, copiesRows);
  }

  private JavaRDD<Partition> partitions(List<List<Split>> sides) {
    if (needsPlaces(sides)) {
      return orderedJob(sides).partitions(driver, sides);
    }
    return format.isPresent()
        ? IntegerPartitions.of(driver, request.operation(), sides, format.get())
        : LinePartitions.of(driver, request, sides);
  }

  private JavaRDD<PartFile> parts(List<List<Split>> sides) {
    var task = driver.task();
    var ending = format.equals(Optional.of(IntegerFormat.U32)) ? ".u32" : "";
    boolean inOrder = needsPlaces(sides);
    var parts =
        inOrder
            ? orderedJob(sides).parts(driver, sides)
            : partitions(sides).map(partition -> task.call(() -> partition.write(ending)));
    return request.top().isPresent()
        ? MostFrequent.of(parts, inOrder, request.top().getAsLong())
        : parts;
  }
}
