package dev.bitsieve.spark;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.ScratchSpace;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/// The steps that every job takes on the driver: dividing inputs, shuffling blocks, and running.
record Driver(JavaSparkContext spark, Task task, long splitBytes) {
  static final int MAX_PARTITIONS = 1 << 15;

  private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

  /// Reads a split into blocks, each keyed by its partition.
  interface Packer extends Serializable {
    void pack(Split split, Spool blocks);
  }

  /// The splits of each side.
  List<List<Split>> splits(List<List<SparkInput>> sides, boolean ofIntegers) {
    return sides.stream()
        .map(side -> side.stream().flatMap(input -> splits(input, ofIntegers).stream()).toList())
        .toList();
  }

  List<Split> splits(SparkInput input, boolean ofIntegers) {
    return Split.of(input, ofIntegers, splitBytes, spark.hadoopConfiguration());
  }

  static long bytes(List<Split> splits) {
    return splits.stream().mapToLong(Split::bytes).sum();
  }

  /// Enough partitions for so many bytes of short lines to stay in the tasks' memory.
  int partitionsFor(long bytes) {
    return Math.clamp(
        Math.max(spark.defaultParallelism(), bytes / (task.memory() / 5)), 1, MAX_PARTITIONS);
  }

  /// A task for each of `items`.
  <T> JavaRDD<T> each(List<T> items) {
    return spark.parallelize(items, Math.max(1, items.size()));
  }

  /// A task for each split, with its index.
  JavaRDD<Tuple2<Integer, Split>> numbered(List<Split> splits) {
    return each(
        IntStream.range(0, splits.size()).mapToObj(i -> new Tuple2<>(i, splits.get(i))).toList());
  }

  /// Has one element in each partition: the blocks that every side sent there. They are streams,
  /// which never leave their task.
  JavaRDD<List<Iterator<Tuple2<Long, byte[]>>>> shuffle(
      List<List<Split>> sides, int partitions, Packer packer) {
    return sides.stream()
        .map(side -> pack(side, packer).partitionBy(new HashPartitioner(partitions)))
        .map(side -> side.mapPartitions(blocks -> List.of(List.of(blocks)).iterator()))
        .reduce((earlier, next) ->
            earlier
                .zip(next)
                .map(both -> Stream.concat(both._1().stream(), both._2().stream()).toList()))
        .orElseThrow();
  }

  private JavaPairRDD<Long, byte[]> pack(List<Split> splits, Packer packer) {
    var task = this.task;
    return each(splits)
        .flatMapToPair(split ->
            task.call(() -> {
              var blocks = new Spool();
              packer.pack(split, blocks);
              return blocks.keyed();
            }));
  }

  /// Refuses an output that exists, before the work. Returns its full name, since each executor
  /// would take a relative one to lie in its own working folder.
  Path newOutput(String output) {
    var path = new Path(output);
    try {
      var system = path.getFileSystem(spark.hadoopConfiguration());
      if (system.exists(path)) {
        throw new BitsieveException("Cannot write " + output + ": it exists. Name a new one.");
      }
      return system.makeQualified(path);
    } catch (IOException e) {
      throw BitsieveException.cannot("write " + output, e);
    }
  }

  /// As [#run]. Hadoop leaves a failed job's folder behind, empty, where it would block a second
  /// try.
  <T> T runInto(Path folder, Supplier<T> action) {
    boolean done = false;
    try {
      T result = run(action);
      done = true;
      return result;
    } finally {
      if (!done) {
        deleteIfEmpty(folder);
      }
    }
  }

  private void deleteIfEmpty(Path folder) {
    try {
      folder.getFileSystem(spark.hadoopConfiguration()).delete(folder, false);
    } catch (IOException _) {
      // It holds something, which may be another job's.
    }
  }

  /// Runs Spark jobs so that cancelling them interrupts their tasks, which is what stops the core,
  /// and so that a task's own error is what the caller gets.
  <T> T run(Supplier<T> action) {
    var before = spark.getLocalProperty(INTERRUPT_ON_CANCEL);
    spark.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
    try {
      return action.get();
    } catch (Exception e) { // Scala declares none of its checked exceptions
      for (var cause = e.getCause(); cause != null; cause = cause.getCause()) {
        if (cause instanceof BitsieveException) {
          var where =
              cause instanceof ScratchSpace.Full ? " On Spark, that disk is spark.local.dir." : "";
          throw new BitsieveException(cause.getMessage() + where, e);
        }
      }
      throw e;
    } finally {
      spark.setLocalProperty(INTERRUPT_ON_CANCEL, before);
    }
  }
}
