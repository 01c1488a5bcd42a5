package dev.bitsieve.cells;

import dev.bitsieve.input.Integers;
import dev.bitsieve.support.Caches;
import java.util.BitSet;

/// For a lone thread: sets values at once while they lie so close together that they stay in the
/// cache by themselves, and passes all else on to be queued.
final class NearValues implements Integers.Sink {
  private static final int REGION_SHIFT = 16;
  private static final int BATCHES_BETWEEN_LOOKS = 256;

  private final Cells cells;
  private final Integers.Sink queued;
  private final BitSet regions = new BitSet();
  private int batches;
  private boolean areNear;

  NearValues(Cells cells, Integers.Sink queued) {
    this.cells = cells;
    this.queued = queued;
  }

  @Override
  public void values(int[] values, int count) {
    if (batches++ % BATCHES_BETWEEN_LOOKS == 0) {
      areNear = areNear(values, count);
    }
    if (areNear) {
      Bounds.checkValues(values, count, cells.size());
      cells.addAll(values, count);
    } else {
      queued.values(values, count);
    }
  }

  /// A batch has shown all regions that are in use only if it meets each of them several times.
  private boolean areNear(int[] values, int count) {
    regions.clear();
    for (int i = 0; i < count; i++) {
      regions.set(values[i] >>> REGION_SHIFT);
    }
    long bytes = ((long) regions.cardinality() << REGION_SHIFT) * cells.bitsPerValue() / 8;
    return regions.cardinality() < count / 2 && bytes <= Caches.SHARED / 4;
  }

  @Override
  public void range(long from, long to) {
    queued.range(from, to);
  }

  @Override
  public void finish() {
    queued.finish();
  }
}
