package dev.bitsieve.internal;

/// A set operation as a truth table, so that one loop serves all of them.
public enum BitOperation {
  AND(false, true, false),
  OR(true, true, true),
  XOR(true, false, true),
  AND_NOT(true, false, false);

  private final long onlyLeft;
  private final long both;
  private final long onlyRight;

  BitOperation(boolean onlyLeft, boolean both, boolean onlyRight) {
    this.onlyLeft = onlyLeft ? -1 : 0;
    this.both = both ? -1 : 0;
    this.onlyRight = onlyRight ? -1 : 0;
  }

  public long apply(long left, long right) {
    return (left & ~right & onlyLeft) | (left & right & both) | (~left & right & onlyRight);
  }

  /// Sets each word of `result`, which may be either operand. A short operand counts as zeros.
  public void apply(long[] left, long[] right, long[] result) {
    int common = Math.min(left.length, right.length);
    Words.sum(
        common,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            result[i] = apply(left[i], right[i]);
          }
          return 0;
        });
    for (int i = common; i < result.length; i++) {
      result[i] = applyPastCommon(left, right, i);
    }
  }

  /// Applies it to `words` and the bits from `from` up to `to`. It must not be `AND`.
  public void applyToRange(long[] words, long from, long to) {
    if (from < to) {
      int first = (int) (from >>> 6);
      int last = (int) ((to - 1) >>> 6);
      words[first] = apply(words[first], Words.mask(first, from, to));
      for (int i = first + 1; i < last; i++) {
        words[i] = apply(words[i], -1L);
      }
      if (last > first) {
        words[last] = apply(words[last], Words.mask(last, from, to));
      }
    }
  }

  /// The set bits that the result would have.
  public long count(long[] left, long[] right) {
    int common = Math.min(left.length, right.length);
    long count =
        Words.sum(
            common,
            (from, to) -> {
              int bits = 0;
              for (int i = from; i < to; i++) {
                bits += Long.bitCount(apply(left[i], right[i]));
              }
              return bits;
            });
    for (int i = common; i < Math.max(left.length, right.length); i++) {
      count += Long.bitCount(applyPastCommon(left, right, i));
    }
    return count;
  }

  private long applyPastCommon(long[] left, long[] right, int i) {
    return i < left.length ? apply(left[i], 0) : apply(0, right[i]);
  }
}
