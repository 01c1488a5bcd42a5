package dev.bitsieve.support;

/// Integer mixing for hashes and generators.
public final class Mix {
  /// 2^64 divided by the golden ratio: a step that spreads consecutive numbers evenly.
  public static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Mix() {}

  /// A bijection in which every input bit affects every output bit (SplitMix64's constants).
  public static long mix(long x) {
    long y = (x ^ (x >>> 30)) * 0xBF58476D1CE4E5B9L;
    y = (y ^ (y >>> 27)) * 0x94D049BB133111EBL;
    return y ^ (y >>> 31);
  }

  /// The `index`th value of the random sequence that `seed` names.
  public static long random(long seed, long index) {
    return mix(seed + (index + 1) * GOLDEN);
  }

  /// Maps a hash evenly onto 0..bound-1 by its high bits, with no division.
  public static long below(long hash, long bound) {
    return Math.unsignedMultiplyHigh(hash, bound);
  }

  /// [#below] for each hash times `factor`.
  public static void below(long[] hashes, int count, long factor, long bound, long[] results) {
    if (bound >>> 32 == 0) {
      // The same product in two halves, which unlike the whole can be vectorised.
      for (int i = 0; i < count; i++) {
        long hash = hashes[i] * factor;
        results[i] = ((hash >>> 32) * bound + (((hash & 0xFFFFFFFFL) * bound) >>> 32)) >>> 32;
      }
    } else {
      for (int i = 0; i < count; i++) {
        results[i] = below(hashes[i] * factor, bound);
      }
    }
  }
}
