package dev.bitsieve.spark;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.support.IntegerFrames;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// Divides an operation on integers into equal parts of their range, each small enough for one
/// task's bitmaps. A shuffled block is one of the [IntegerFrames], and holds offsets into its
/// partition.
///
/// @param shift a partition has 2^shift values
record IntegerPartitions(int shift) implements Serializable {
  private static final int MAX_COUNT = 1 << 10;

  static JavaRDD<Partition> of(
      Driver driver, Operation operation, List<List<Split>> sides, IntegerFormat format) {
    var task = driver.task();
    long bitmapBytes = Math.max(2, sides.size()) * Integers.RANGE / Byte.SIZE;
    long wanted = Math.max(driver.spark().defaultParallelism(), 3 * bitmapBytes / task.memory());
    // The fewest ranges may cross any border.
    int count = format == IntegerFormat.CIDR ? 1 : Math.clamp(wanted, 1, MAX_COUNT);
    var ranges = new IntegerPartitions(Integer.numberOfLeadingZeros(count - 1));
    return driver
        .shuffle(
            sides,
            ranges.count(),
            (split, blocks) -> ranges.pack(split.integers(task.hadoop()), task, blocks))
        .mapPartitionsWithIndex(
            (partition, shuffled) -> {
              var inputs = shuffled.next().stream().<Integers>map(Unpacked::new).toList();
              var job =
                  IntegerSets.of(operation, inputs)
                      .settings(task.settings())
                      .below(ranges.start(1));
              long start = ranges.start(partition);
              return List.of(
                      new Partition(
                          job, out -> job.writeTo(new Shifted(format.writer(out), start))))
                  .iterator();
            },
            false);
  }

  private int count() {
    return (int) (Integers.RANGE >>> shift);
  }

  private long start(long partition) {
    return partition << shift;
  }

  private void pack(Integers values, Task task, Spool blocks) {
    int frameBytes = Integer.BYTES * Math.clamp(task.memory() / 16 / count(), 1, Integers.BATCH);
    var frames =
        Stream.generate(() -> IntegerFrames.view(new byte[frameBytes])).limit(count()).toList();
    var packer =
        new Integers.Sink() {
          @Override
          public void values(int[] batch, int count) {
            for (int i = 0; i < count; i++) {
              int partition = (int) (Integer.toUnsignedLong(batch[i]) >>> shift);
              if (!frames.get(partition).putInt(batch[i] - (int) start(partition)).hasRemaining()) {
                flush(partition);
              }
            }
          }

          @Override
          public void range(long from, long to) {
            for (long part = from >>> shift; from < to && start(part) < to; part++) {
              blocks.add(
                  part,
                  IntegerFrames.ofRange(
                      Math.max(0, from - start(part)), Math.min(start(1), to - start(part))));
            }
          }

          void flush(int partition) {
            ByteBuffer frame = frames.get(partition);
            if (frame.position() > 0) {
              blocks.add(partition, frame.array(), frame.arrayOffset(), frame.position());
              frame.clear();
            }
          }
        };
    values.read("Packing", task.resources(), () -> packer);
    IntStream.range(0, count()).forEach(packer::flush);
  }

  /// Turns offsets into values again.
  private record Shifted(Integers.Sink sink, long start) implements Integers.Sink {
    @Override
    public void values(int[] offsets, int count) {
      for (int i = 0; i < count; i++) {
        offsets[i] += (int) start;
      }
      sink.values(offsets, count);
    }

    @Override
    public void range(long from, long to) {
      sink.range(start + from, start + to);
    }

    @Override
    public void finish() {
      sink.finish();
    }
  }

  private static final class Unpacked extends Integers {
    private final Iterator<Tuple2<Long, byte[]>> blocks;

    Unpacked(Iterator<Tuple2<Long, byte[]>> blocks) {
      this.blocks = blocks;
    }

    @Override
    public String name() {
      return "a shuffled partition";
    }

    @Override
    public Extent extent() {
      return new Extent(0, Unit.VALUES);
    }

    @Override
    public OptionalLong maxItems() {
      return OptionalLong.empty();
    }

    @Override
    public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
      var sink = sinks.get();
      var batch = new int[BATCH];
      long count = 0;
      while (blocks.hasNext()) {
        byte[] block = blocks.next()._2();
        count += IntegerFrames.read(block, block.length, batch, sink::values, sink::range);
        Job.checkStop();
      }
      sink.finish();
      return new InputSummary(name(), count);
    }
  }
}
