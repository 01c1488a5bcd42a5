package dev.bitsieve.input.generate;

import java.math.BigInteger;

/// Lines of which any stretch can be computed directly.
public interface Recipe {
  /// The most lines that a writer is asked for at once.
  int MOST_LINES = 1 << 13;

  /// The room for each line.
  int MOST_BYTES = 128;

  /// One thread's means of writing lines.
  interface Writer {
    /// Puts `count` lines, from number `from` on, at the start of `text`, and returns their end.
    int write(long from, int count, byte[] text);
  }

  long lines();

  int meanBytes();

  Writer newWriter();

  /// A step of about `share` of `count`, with no factor in common with it, so that it visits every
  /// number below it once a round.
  static long stride(long count, double share) {
    long stride = (long) ((double) count * share) + 1;
    while (count > 0
        && BigInteger.valueOf(stride).gcd(BigInteger.valueOf(count)).longValue() != 1) {
      stride++;
    }
    return count == 0 ? 0 : stride % count;
  }

  /// Where so many steps lead.
  static long scattered(long steps, long stride, long count) {
    return BigInteger.valueOf(steps)
        .multiply(BigInteger.valueOf(stride))
        .mod(BigInteger.valueOf(count))
        .longValue();
  }

  /// A rank from 0 below `count` by Zipf's law, for 64 random bits.
  static long zipf(long random, long count) {
    double uniform = (double) (random >>> 11) * 0x1p-53;
    return Math.min(count, (long) Math.exp(uniform * Math.log((double) count + 1))) - 1;
  }
}
