package dev.bitsieve.spark;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.shard.LineSets;
import dev.bitsieve.shard.Shards;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.Serializable;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.util.SerializableConfiguration;
import scala.Tuple2;

/// Set operations on lines and integers, and building a filter, for inputs past one machine. The
/// results are those of [LineSets], `IntegerSets` and [BloomFilter].
public final class SparkSets {
  private static final long MIN_MEMORY = 16_000_000;
  private static final int MAX_PARTITIONS = 1 << 16;

  private final JavaSparkContext spark;
  private final Task task;
  private final long splitBytes;

  private interface Operation extends Serializable {
    LineSets of(Lines a, Lines b);
  }

  private SparkSets(JavaSparkContext spark) {
    this.spark = spark;
    var settings = spark.getConf();
    long memory = Quantities.parseBytes(settings.get("spark.bitsieve.taskMemory", "200M"));
    splitBytes = Quantities.parseBytes(settings.get("spark.bitsieve.splitSize", "128M"));
    if (memory < MIN_MEMORY || splitBytes < 1000) {
      throw new IllegalArgumentException(
          "spark.bitsieve.taskMemory must be at least 16M and spark.bitsieve.splitSize at least 1K, but they are %s and %s."
              .formatted(Quantities.bytes(memory), Quantities.bytes(splitBytes)));
    }
    task = new Task(memory, new SerializableConfiguration(spark.hadoopConfiguration()));
  }

  /// Reads the settings `spark.bitsieve.taskMemory` (200M) and `spark.bitsieve.splitSize` (128M).
  public static SparkSets on(JavaSparkContext spark) {
    return new SparkSets(spark);
  }

  public SparkResult intersect(SparkInput a, SparkInput b) {
    var first = splits(a);
    var second = splits(b);
    return bytes(first) <= bytes(second)
        ? lines(first, second, LineSets::intersect)
        : lines(second, first, LineSets::intersect);
  }

  /// The lines of `a` that are not in `b`.
  public SparkResult subtract(SparkInput a, SparkInput b) {
    return lines(splits(a), splits(b), LineSets::subtract);
  }

  public SparkResult union(SparkInput a, SparkInput b) {
    return lines(
        Stream.concat(splits(a).stream(), splits(b).stream()).toList(),
        List.of(),
        (all, _) -> LineSets.distinct(all));
  }

  public SparkResult distinct(SparkInput lines) {
    return lines(splits(lines), List.of(), (all, _) -> LineSets.distinct(all));
  }

  /// The lines that appear exactly once.
  public SparkResult once(SparkInput lines) {
    return lines(splits(lines), List.of(), (all, _) -> LineSets.once(all));
  }

  /// The different integers, ascending through the part files.
  public SparkResult distinctIntegers(SparkInput values) {
    return integers(values, false);
  }

  /// The integers that appear exactly once, ascending through the part files.
  public SparkResult onceIntegers(SparkInput values) {
    return integers(values, true);
  }

  /// A filter like `start` that also holds every line of `keys`. Each task holds a copy of it,
  /// beside its budget, and so does the driver.
  public BloomFilter addAll(BloomFilter start, SparkInput keys) {
    var empty = spark.broadcast(FilterBytes.of(start));
    var task = this.task;
    var splits = splits(keys);
    return FilterBytes.toFilter(
        spark
            .parallelize(splits, Math.clamp(splits.size(), 1, spark.defaultParallelism()))
            .mapPartitions(
                own -> {
                  var filter = FilterBytes.toFilter(empty.value());
                  var resources = task.resources().withMemory(task.memory() + filter.bits() / 8);
                  own.forEachRemaining(
                      split -> filter.addAll(Keys.of(split.lines(task.hadoop())), resources));
                  return List.of(FilterBytes.of(filter)).iterator();
                })
            .treeReduce(
                (a, b) -> FilterBytes.of(FilterBytes.toFilter(a).union(FilterBytes.toFilter(b)))));
  }

  /// Makes enough partitions for a build side of short lines to stay in a task's memory.
  private SparkResult lines(List<Split> build, List<Split> probe, Operation operation) {
    var task = this.task;
    int partitions =
        Math.clamp(
            Math.max(spark.defaultParallelism(), bytes(build) / (task.memory() / 5)),
            1,
            MAX_PARTITIONS);
    PairFlatMapFunction<Split, Integer, byte[]> shard =
        split ->
            Spool.of(
                spool ->
                    Shards.of(partitions)
                        .forEachBlock(split.lines(task.hadoop()), task.resources(), spool::add));
    return new SparkResult(
        shuffle(build, partitions, shard)
            .zipPartitions(
                shuffle(probe, partitions, shard),
                (a, b) ->
                    Spool.of(
                        spool ->
                            operation
                                .of(asLines(a), asLines(b))
                                .resources(task.resources())
                                .scratch(Task.scratchFolder())
                                .writeTo(spool.textBlocks())))
            .map(Tuple2::_2));
  }

  /// Shuffled blocks must be read on the task's own thread, or Spark would not see a lost
  /// executor's missing blocks for what they are, and make them again.
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer
  private static Lines asLines(Iterator<byte[]> blocks) {
    var streams =
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return blocks.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(blocks.next());
          }
        };
    return Lines.ofFragment(new SequenceInputStream(streams), "a shuffled partition").raw();
  }

  private SparkResult integers(SparkInput values, boolean onlyOnce) {
    var task = this.task;
    var ranges =
        RangePartitions.of(
            Math.max(spark.defaultParallelism(), 3 * (Integers.RANGE / 4) / task.memory()));
    return new SparkResult(
        shuffle(
                splits(values),
                ranges.count(),
                split ->
                    Spool.of(
                        spool ->
                            ranges.pack(split.integers(task.hadoop()), task.resources(), spool)))
            .mapPartitionsWithIndex(
                (partition, blocks) ->
                    Spool.of(
                        spool ->
                            ranges.settle(partition, blocks, onlyOnce, task.resources(), spool)),
                false)
            .map(Tuple2::_2));
  }

  private JavaRDD<byte[]> shuffle(
      List<Split> splits, int partitions, PairFlatMapFunction<Split, Integer, byte[]> pack) {
    return spark
        .parallelize(splits, Math.max(1, splits.size()))
        .flatMapToPair(pack)
        .partitionBy(new HashPartitioner(partitions))
        .values();
  }

  private List<Split> splits(SparkInput input) {
    return input.splits(spark.hadoopConfiguration(), splitBytes);
  }

  private static long bytes(List<Split> splits) {
    return splits.stream().mapToLong(split -> split.to() - split.from()).sum();
  }
}
