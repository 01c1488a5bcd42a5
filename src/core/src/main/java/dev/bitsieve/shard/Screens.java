package dev.bitsieve.shard;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.internal.Words;

/// The Bloom filters that drop lines which cannot match. They take the lines' hashes as keys.
final class Screens {
  /// Generous, because each further bit that a line sets costs a cache miss, and room costs little.
  static final int BITS_PER_LINE = 16;

  static final int MIN_BITS_PER_LINE = 4;

  private Screens() {}

  /// The bits for this many lines within `memory`, or 0 if too few to be of use.
  static long bits(long lines, long memory) {
    long bits = Math.min(BITS_PER_LINE * (lines + 4), Math.min(Words.MAX_BITS, 8 * memory));
    return bits >= MIN_BITS_PER_LINE * lines ? bits : 0;
  }

  static BloomFilter filter(long bits, long lines) {
    boolean staysInCache = bits < 8 << 20;
    return BloomFilter.concurrentOf(bits, staysInCache || bits < 12 * lines ? 2 : 1);
  }
}
