package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Overlap;
import java.util.List;

/// Counts the values that lie in exactly which inputs.
final class RegionCounts implements DenseResult {
  private final List<String> names;
  private final long[] byState;

  RegionCounts(List<String> names) {
    this.names = names;
    byState = new long[1 << names.size()];
  }

  @Override
  public void range(long from, long to, int state) {
    byState[state] += to - from;
  }

  @Override
  public void bitmaps(KeyRange window, List<LazyBitmap> sides, Resources resources) {
    var planes = new long[sides.size()][LazyBitmap.PIECE_WORDS];
    Job.run(
        "Counting the overlaps",
        window.size(),
        Unit.VALUES,
        job -> {
          for (int piece = 0; piece < window.size() / LazyBitmap.PIECE_VALUES; piece++) {
            int number = piece;
            count(sides.stream().map(side -> side.read(number)).toList(), planes);
            job.advance(LazyBitmap.PIECE_VALUES);
          }
        });
  }

  /// Spreads each side's words over its plane. A place is counted by the first side that lists it,
  /// which clears it.
  private void count(List<PieceWords> sides, long[][] planes) {
    for (int side = 0; side < planes.length; side++) {
      var words = sides.get(side);
      for (int i = 0; i < words.count(); i++) {
        planes[side][words.places()[i]] = words.words()[i];
      }
    }
    for (var words : sides) {
      for (int i = 0; i < words.count(); i++) {
        int place = words.places()[i];
        long any = 0;
        for (long[] plane : planes) {
          any |= plane[place];
        }
        split(any, planes, place, 0, 0);
        for (long[] plane : planes) {
          plane[place] = 0;
        }
      }
    }
  }

  /// Divides some values of a word by whether each further side has them.
  private void split(long values, long[][] planes, int place, int side, int state) {
    if (side == planes.length) {
      byState[state] += Long.bitCount(values);
    } else if (values != 0) {
      split(values & planes[side][place], planes, place, side + 1, state | (1 << side));
      split(values & ~planes[side][place], planes, place, side + 1, state);
    }
  }

  @Override
  public Outcome.Found finish() {
    return Outcome.Found.of("value", Overlap.of(names, byState));
  }
}
