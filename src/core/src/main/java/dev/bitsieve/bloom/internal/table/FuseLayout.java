package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;

/// Where a key's three slots lie in a binary fuse filter: in three neighbouring segments.
///
/// @param segmentLength a power of two
/// @param segments the segments in which a key's first slot can lie
public record FuseLayout(int segmentLength, int segments) {
  public static final int MAX_KEYS = 1_500_000_000;
  public static final int MAX_SEGMENT_LENGTH = 1 << 18;

  /// The sizes that Graf and Lemire (2022) found to work.
  public static FuseLayout forKeys(long keys) {
    if (keys > MAX_KEYS) {
      throw new IllegalArgumentException(
          "A fuse filter holds up to 1,500,000,000 keys, not %s. Use a Bloom filter."
              .formatted(Quantities.count(keys)));
    }
    double log = Math.log((double) Math.max(2, keys));
    int length = Math.min(MAX_SEGMENT_LENGTH, 1 << (int) (log / Math.log(3.33) + 2.25));
    double slots = (double) keys * Math.max(1.125, 0.875 + 0.25 * Math.log(1e6) / log);
    return new FuseLayout(length, Math.max(1, (int) Math.ceil(slots / length) - 2));
  }

  public int slots() {
    return (segments + 2) * segmentLength;
  }

  /// Slot 0, 1 or 2 of a hash.
  public int slot(long hash, int which) {
    return (int) slot(Mix.below(hash, firstSlots()), hash, which);
  }

  /// The slots that can be a key's first.
  public long firstSlots() {
    return (long) segments * segmentLength;
  }

  /// As [#slot(long, int)], given the first. In longs alone, a loop of it can be vectorised.
  public long slot(long first, long hash, int which) {
    long shuffle = ((hash & ((1L << 36) - 1)) >>> (36 - 18 * which)) & (segmentLength - 1L);
    return (first + (long) which * segmentLength) ^ shuffle;
  }
}
