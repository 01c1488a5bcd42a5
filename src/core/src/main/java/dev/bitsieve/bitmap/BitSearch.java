package dev.bitsieve.bitmap;

import dev.bitsieve.cells.Bounds;
import java.util.OptionalLong;

/// Finds set bits, clear bits and runs of clear bits, a word at a time.
final class BitSearch {
  // What to XOR a word with so that the wanted bits are ones.
  static final long SET = 0;
  static final long CLEAR = -1;

  private BitSearch() {}

  static OptionalLong next(long[] words, long size, long from, long wanted) {
    if (from == size) {
      return OptionalLong.empty();
    }
    int i = (int) (Bounds.checkValue(from, size) >>> 6);
    long word = (words[i] ^ wanted) & (-1L << from);
    while (word == 0 && ++i < words.length) {
      word = words[i] ^ wanted;
    }
    long found = 64L * i + Long.numberOfTrailingZeros(word);
    return found < size ? OptionalLong.of(found) : OptionalLong.empty();
  }

  static OptionalLong previous(long[] words, long size, long from, long wanted) {
    if (from == -1) {
      return OptionalLong.empty();
    }
    int i = (int) (Bounds.checkValue(from, size) >>> 6);
    long word = (words[i] ^ wanted) & (-1L >>> ~from);
    while (word == 0 && --i >= 0) {
      word = words[i] ^ wanted;
    }
    return word == 0
        ? OptionalLong.empty()
        : OptionalLong.of(64L * i + 63 - Long.numberOfLeadingZeros(word));
  }

  static OptionalLong firstClearRun(long[] words, long size, long length) {
    if (length < 1) {
      throw new IllegalArgumentException(
          "A run's length must be 1 or more, but is " + length + ".");
    }
    long start = firstRunInWords(words, length);
    return start >= 0 && length <= size - start ? OptionalLong.of(start) : OptionalLong.empty();
  }

  private static long firstRunInWords(long[] words, long length) {
    long carried = 0;
    for (int i = 0; i < words.length; i++) {
      long word = words[i];
      if (carried + Long.numberOfTrailingZeros(word) >= length) {
        return 64L * i - carried;
      }
      long starts = length < 64 ? startsOfRuns(~word, (int) length) : 0;
      if (starts != 0) {
        return 64L * i + Long.numberOfTrailingZeros(starts);
      }
      carried = word == 0 ? carried + 64 : Long.numberOfLeadingZeros(word);
    }
    return -1;
  }

  /// The bits at which `length` ones start. Each step doubles the length that is known.
  private static long startsOfRuns(long ones, int length) {
    long starts = ones;
    for (int known = 1; known < length && starts != 0; known *= 2) {
      starts &= starts >>> Math.min(known, length - known);
    }
    return starts;
  }
}
