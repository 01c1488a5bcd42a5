package dev.bitsieve.internal;

/// Arithmetic on small counters packed into a long, which stick at their maximum.
public final class SaturatingCounters {
  private SaturatingCounters() {}

  /// Adds counters of `bits` bits pairwise. `lowBits` has the lowest bit of each.
  public static long add(long a, long b, int bits, long lowBits) {
    return wrappingSum(a, b, lowBits << (bits - 1))
        | (overflows(a, b, bits, lowBits) * ((1L << bits) - 1));
  }

  /// The lowest bit of each counter whose sum would pass its maximum.
  public static long overflows(long a, long b, int bits, long lowBits) {
    long highBits = lowBits << (bits - 1);
    return (((a & b) | ((a | b) & ~wrappingSum(a, b, highBits))) & highBits) >>> (bits - 1);
  }

  private static long wrappingSum(long a, long b, long highBits) {
    return ((a & ~highBits) + (b & ~highBits)) ^ ((a ^ b) & highBits);
  }

  /// Adds one to the counter at bit `shift`, whose maximum is all of its `bits` bits.
  public static long increment(long word, int shift, int bits) {
    long counter = (word >>> shift) & ((1L << bits) - 1);
    return word + ((((counter + 1) >>> bits) ^ 1) << shift);
  }
}
