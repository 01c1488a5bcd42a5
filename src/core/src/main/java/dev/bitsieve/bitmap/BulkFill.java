package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.ReadLimits;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.lang.foreign.MemorySegment;
import java.util.function.ObjIntConsumer;

/// Streams [Integers] into either kind of bitmap through a [PartitionedFill].
final class BulkFill {
  /// Below this many values, setting up queues and threads costs more than it saves.
  private static final long FEW = 1 << 16;

  private final long[] words;
  private final long size;
  private final int bitsPerValue;
  private final ObjIntConsumer<int[]> addValues;
  private final RangeAdder addRange;

  interface RangeAdder {
    void add(long from, long to);
  }

  BulkFill(
      long[] words,
      long size,
      int bitsPerValue,
      ObjIntConsumer<int[]> addValues,
      RangeAdder addRange) {
    this.words = words;
    this.size = size;
    this.bitsPerValue = bitsPerValue;
    this.addValues = addValues;
    this.addRange = addRange;
  }

  InputSummary run(Integers source, Resources resources) {
    long bytes = 8L * words.length;
    resources.require(bytes, "A bitmap of " + Quantities.count(size, "value"));
    long items = source.maxItems().orElse(Long.MAX_VALUE);
    var title = "Adding " + source.name();
    if (items < FEW) {
      return source.read(title, resources.withThreads(1), Direct::new);
    }
    // A quarter of what is spare is left to the readers' buffers.
    long spare = Math.max(2, resources.memory() - bytes);
    int shift = PartitionedFill.shiftFor(size, bitsPerValue);
    var fill =
        new PartitionedFill(
            MemorySegment.ofArray(words),
            (1L << shift) * bitsPerValue / 8,
            resources.withMemory(spare - spare / 4),
            (_, values, count) -> addValues.accept(values, count));
    int readers =
        resources
            .withMemory(spare / 4 + 1)
            .threadsFor(ReadLimits.of(resources.memory()).bytesPerThread());
    return source.read(
        title,
        resources.withThreads(Math.min(readers, fill.threads())),
        () -> new Staged(fill, shift));
  }

  private final class Direct implements Integers.Sink {
    @Override
    public void values(int[] values, int count) {
      Bounds.checkValues(values, count, size);
      addValues.accept(values, count);
    }

    @Override
    public void range(long from, long to) {
      addRange.add(from, to);
    }
  }

  private final class Staged implements Integers.Sink {
    private final PartitionedFill fill;
    private final PartitionedFill.Stage stage;
    private final int shift;

    Staged(PartitionedFill fill, int shift) {
      this.fill = fill;
      this.shift = shift;
      stage = fill.newStage();
    }

    @Override
    public void values(int[] values, int count) {
      Bounds.checkValues(values, count, size);
      stage.putAll(values, count, shift);
    }

    @Override
    public void range(long from, long to) {
      Bounds.checkRange(from, to, size);
      for (long piece = from >>> shift; piece << shift < to; piece++) {
        long start = Math.max(from, piece << shift);
        long end = Math.min(to, (piece + 1) << shift);
        fill.exclusively((int) piece, () -> addRange.add(start, end));
      }
    }

    @Override
    public void finish() {
      stage.finish();
    }
  }
}
