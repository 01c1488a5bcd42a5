package dev.bitsieve.engine.dense;

import dev.bitsieve.internal.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Notes which words of a piece values fall in, so that a sparse piece is read and cleared in the
/// time of its values. Once there are many, all words count as touched.
final class TouchedWords {
  private static final int WORDS = LazyBitmap.PIECE_WORDS;
  private static final int MANY_VALUES = WORDS / 2;
  private static final int[] ALL = IntStream.range(0, WORDS).toArray();

  private final long[] touched = new long[WORDS / 64];
  private final int[] listed = new int[MANY_VALUES + 4];
  private long valueCount;

  /// Takes values that count from the start of the piece.
  void touch(int[] values, int count) {
    valueCount += count;
    if (valueCount <= MANY_VALUES) {
      for (int i = 0; i < count; i++) {
        touched[values[i] >>> 12] |= 1L << (values[i] >>> 6);
      }
    }
  }

  void touchAll() {
    valueCount = MANY_VALUES + 1;
  }

  /// Pairs the touched places with `words`, which are yet to be filled, and forgets them.
  PieceWords take(long[] words) {
    int count = 0;
    for (int i = 0; 0 < valueCount && valueCount <= MANY_VALUES && i < touched.length; i++) {
      count = Words.listBits(touched[i], 64 * i, listed, count);
    }
    boolean all = valueCount > MANY_VALUES;
    Arrays.fill(touched, 0);
    valueCount = 0;
    return all ? new PieceWords(ALL, words, WORDS) : new PieceWords(listed, words, count);
  }
}
