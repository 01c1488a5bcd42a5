package dev.bitsieve.spark;

import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.internal.IntegerFrames;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import java.io.Serializable;
import java.util.Iterator;
import java.util.OptionalLong;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Divides the 32-bit range into equal partitions, each small enough for one task's bitmap.
///
/// A block is one of the [IntegerFrames], and holds offsets into its partition.
///
/// @param shift the partitions have 2^shift values
record RangePartitions(int shift) implements Serializable {
  private static final int MAX_COUNT = 1 << 10;

  static RangePartitions of(long atLeast) {
    return new RangePartitions(Integer.numberOfLeadingZeros(Math.clamp(atLeast, 2, MAX_COUNT) - 1));
  }

  int count() {
    return 1 << (Integer.SIZE - shift);
  }

  void pack(Integers values, Resources resources, Spool spool) {
    var buffers =
        Stream.generate(() -> IntegerFrames.view(new byte[Integers.BATCH * Integer.BYTES]))
            .limit(count())
            .toList();
    IntConsumer flush =
        partition -> {
          var buffer = buffers.get(partition).flip();
          var block = new byte[buffer.remaining()];
          buffer.get(block).clear();
          spool.add(partition, block);
        };
    var packer =
        new Integers.Sink() {
          @Override
          public void values(int[] batch, int count) {
            for (int i = 0; i < count; i++) {
              if (!buffers
                  .get(batch[i] >>> shift)
                  .putInt(batch[i] & ~(-1 << shift))
                  .hasRemaining()) {
                flush.accept(batch[i] >>> shift);
              }
            }
          }

          @Override
          public void range(long from, long to) {
            for (long start = from >>> shift << shift; start < to; start += 1L << shift) {
              var block =
                  IntegerFrames.ofRange(
                      Math.max(0, from - start), Math.min(1L << shift, to - start));
              spool.add((int) (start >>> shift), block);
            }
          }
        };
    values.read("Packing", resources, () -> packer);
    IntStream.range(0, count())
        .filter(partition -> buffers.get(partition).position() > 0)
        .forEach(flush);
  }

  /// Counts a partition's blocks, and writes its result as text.
  void settle(
      int partition, Iterator<byte[]> blocks, boolean onlyOnce, Resources resources, Spool spool) {
    if (blocks.hasNext()) {
      var counts = CountingBitmap.ofSize(1L << shift);
      counts.addAll(new Unpacked(blocks), resources);
      var kept = onlyOnce ? counts.seenExactly(1) : counts.seenAtLeast(1);
      IntegerFormat.DECIMAL.write(
          Integers.of(kept.stream().map(offset -> ((long) partition << shift) + offset)),
          spool.textBlocks());
    }
  }

  private static final class Unpacked extends Integers {
    private final Iterator<byte[]> blocks;

    Unpacked(Iterator<byte[]> blocks) {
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
        byte[] block = blocks.next();
        count += IntegerFrames.read(block, block.length, batch, sink::values, sink::range);
      }
      sink.finish();
      return new InputSummary(name(), count);
    }
  }
}
