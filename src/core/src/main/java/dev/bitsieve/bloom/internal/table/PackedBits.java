package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.support.Mix;

/// Fingerprints of any width, laid end to end in an array that has one spare word after them.
final class PackedBits {
  private PackedBits() {}

  /// The 64 bits that start at `bit`.
  static long from(long[] words, long bit) {
    int word = (int) (bit >>> 6);
    return (words[word] >>> bit) | ((words[word + 1] << 1) << ~bit);
  }

  /// XORs a `value` of `width` bits in at `bit`. It writes to no word that the value does not
  /// reach, which another thread may be changing.
  static void flip(long[] words, long bit, int width, long value) {
    words[(int) (bit >>> 6)] ^= value << bit;
    words[(int) ((bit + width - 1) >>> 6)] ^= (value >>> 1) >>> ~bit;
  }

  /// A fingerprint of 32 bits, which does not follow from the places that the hash picks.
  static long fingerprint(long hash) {
    return ((hash ^ (hash >>> 32)) * Mix.GOLDEN) >>> 32;
  }
}
