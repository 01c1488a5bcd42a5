package dev.bitsieve.spark;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Request;
import dev.bitsieve.shard.LineSets;
import dev.bitsieve.shard.Shards;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// Divides an operation on lines by their hashes, so that each partition is a small local job.
final class LinePartitions {
  private LinePartitions() {}

  static JavaRDD<Partition> of(
      Driver driver, Request<SparkInput> request, List<List<Split>> sides) {
    var task = driver.task();
    var operation = request.operation();
    long leastCount = request.leastCount();
    long top = request.top().orElse(0);
    // A task holds its first side, and cannot see the sizes.
    var ordered =
        operation == Operation.INTERSECT
            ? sides.stream().sorted(Comparator.comparingLong(Driver::bytes)).toList()
            : sides;
    var held = operation.filtersFirstSide() ? ordered.subList(0, 1) : ordered;
    int partitions = driver.partitionsFor(held.stream().mapToLong(Driver::bytes).sum());
    Driver.Packer packer =
        (split, blocks) ->
            Shards.of(partitions)
                .forEachBlock(
                    requireLines(split.keys(task.hadoop())), task.resources(), blocks::add);
    return driver
        .shuffle(ordered, partitions, packer)
        .map(shuffled -> {
          var inputs = shuffled.stream().map(LinePartitions::asLines).toList();
          var job = LineSets.of(operation, inputs).settings(task.settings());
          job = leastCount > 1 ? job.min(leastCount) : job;
          return new Partition(top > 0 ? job.top(top) : job);
        });
  }

  /// Records may hold line breaks, and the driver sees only the start of an archive.
  private static Lines requireLines(Lines lines) {
    if (lines.isWholeRecords()) {
      throw new BitsieveException(
          lines.name()
              + " holds a table that is compared by whole records. Say so by asking for the result in order, or pick a column.");
    }
    return lines;
  }

  private static Lines asLines(Iterator<Tuple2<Long, byte[]>> blocks) {
    return Lines.ofFragment(Spool.joined(blocks), "a shuffled partition").raw();
  }
}
