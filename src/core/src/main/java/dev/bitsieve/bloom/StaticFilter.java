package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyHasher;

/// A filter that is built once from all its keys, by solving for a table in which each key's slots
/// XOR to its fingerprint. With fingerprints of f bits the rate is 2^-f. It is immutable, and safe
/// from any number of threads.
public abstract sealed class StaticFilter extends HashedFilter permits FuseFilter, RibbonFilter {
  /// The widest fingerprint.
  public static final int MAX_FINGERPRINT_BITS = 32;

  final int fingerprintBits;
  final long keys;

  StaticFilter(int fingerprintBits, long keys, KeyHasher hasher) {
    super(hasher);
    this.fingerprintBits = fingerprintBits;
    this.keys = keys;
  }

  /// The narrowest fingerprint whose rate is at most `rate`.
  public static int fingerprintBitsFor(double rate) {
    int bits = -Math.getExponent(BloomTheory.checkRate(rate));
    if (bits > MAX_FINGERPRINT_BITS) {
      throw new IllegalArgumentException(
          "The lowest rate of a fuse or ribbon filter is 2^-32 (2.4e-10), not %s. Use a Bloom filter."
              .formatted(rate));
    }
    return bits;
  }

  public final int fingerprintBits() {
    return fingerprintBits;
  }

  abstract long slots();

  /// The share of its slots that belong to a key.
  @Override
  public final double fill() {
    return (double) keys / (double) Math.max(1, slots());
  }

  /// Exact for this filter.
  @Override
  public final double estimatedKeys() {
    return (double) keys;
  }

  @Override
  public final double currentRate() {
    return keys > 0 ? BloomTheory.fuseRate(fingerprintBits) : 0;
  }

  /// Never: it is sized for its keys.
  @Override
  public final boolean isOverfull() {
    return false;
  }

  final Explanation explainXor(
      String key, long[] positions, String slots, long fingerprint, long found) {
    return keys == 0
        ? new Explanation(this, key, positions, false, "the filter has no keys")
        : new Explanation(
            this,
            key,
            positions,
            found == fingerprint,
            "its %s XOR to %d, and its fingerprint is %d".formatted(slots, found, fingerprint));
  }
}
