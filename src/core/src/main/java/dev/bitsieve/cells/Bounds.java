package dev.bitsieve.cells;

import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Quantities;

/// The checks on sizes, values and ranges that both kinds of bitmap make.
public final class Bounds {
  private Bounds() {}

  public static void checkSize(long size) {
    if (size < 0 || size > Integers.RANGE) {
      throw new IllegalArgumentException(
          "A bitmap's size must be from 0 to 4,294,967,296, but is "
              + Quantities.count(size)
              + ".");
    }
  }

  public static long checkValue(long value, long size) {
    if (Long.compareUnsigned(value, size) >= 0) {
      throw outside(value, size);
    }
    return value;
  }

  private static IllegalArgumentException outside(long value, long size) {
    return new IllegalArgumentException(
        "The value %d does not fit a bitmap of size %d. Make a larger one, such as unsigned32()."
            .formatted(Integers.checked(value), size));
  }

  /// Checks a batch of unsigned values.
  public static void checkValues(int[] values, int count, long size) {
    if (size < Integers.RANGE && count > 0) {
      int largest = Integer.MIN_VALUE;
      for (int i = 0; i < count; i++) {
        largest = Math.max(largest, values[i] ^ Integer.MIN_VALUE);
      }
      checkValue(Integer.toUnsignedLong(largest ^ Integer.MIN_VALUE), size);
    }
  }

  public static void checkRange(long from, long to, long size) {
    if (from < 0 || from > to || to > size) {
      throw new IllegalArgumentException(
          "The range from %d up to %d %s."
              .formatted(
                  from,
                  to,
                  from > to
                      ? "is reversed: put the smaller first"
                      : "must lie within 0 up to " + size));
    }
  }
}
