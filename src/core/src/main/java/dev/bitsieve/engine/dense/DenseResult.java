package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.Outcome;
import java.util.List;

/// Takes what the dense engine finds, in ascending order.
interface DenseResult {
  /// Takes values that the operation keeps, all in one state.
  void range(long from, long to, int state);

  /// Takes a window of the range, as the bitmap of each side.
  void bitmaps(KeyRange window, List<LazyBitmap> sides, Resources resources);

  /// Ends the result.
  Outcome.Found finish();
}
