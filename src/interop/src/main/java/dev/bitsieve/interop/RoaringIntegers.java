package dev.bitsieve.interop;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.roaringbitmap.RoaringBitmap;

/// The values of a Roaring bitmap.
final class RoaringIntegers extends Integers {
  private final RoaringBitmap roaring;
  private final String name;

  RoaringIntegers(RoaringBitmap roaring, String name) {
    this.roaring = roaring;
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Extent extent() {
    return new Extent(roaring.getLongCardinality(), Unit.VALUES);
  }

  @Override
  public OptionalLong maxItems() {
    return OptionalLong.of(roaring.getLongCardinality());
  }

  /// It is held on the heap, where it takes up to twice what its file does.
  @Override
  public long readingMemory() {
    return 2 * roaring.getLongSizeInBytes();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var sink = sinks.get();
    var batch = new int[BATCH];
    for (var batches = roaring.getBatchIterator(); batches.hasNext(); ) {
      int count = batches.nextBatch(batch);
      if (count == BATCH && batch[count - 1] - batch[0] == count - 1) {
        sink.range(Integer.toUnsignedLong(batch[0]), Integer.toUnsignedLong(batch[0]) + count);
      } else {
        sink.values(batch, count);
      }
      job.advance(count);
    }
    sink.finish();
    return new InputSummary(name, roaring.getLongCardinality());
  }
}
