package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;
import java.util.Comparator;
import java.util.stream.IntStream;

/// Where a key's two buckets lie in a cuckoo filter, and how large such a filter must be.
///
/// Both lie in one shard, which fits in a core's cache, so threads can fill shards side by side.
/// The two add up to an odd number that follows from the fingerprint, modulo an even number of
/// buckets. So either gives the other, they always differ, and the size need not be a power of two.
public record CuckooLayout(int shards, int bucketsEach, int fingerprintBits) {
  public static final int SLOTS_EACH = 4;

  /// With fewer, too many keys share both their buckets and their fingerprint.
  public static final int MIN_FINGERPRINT_BITS = 6;

  public static final int MAX_FINGERPRINT_BITS = 32;
  public static final long MAX_KEYS = 4_000_000_000L;
  public static final int MAX_SHARDS = 1 << 15;
  public static final int MAX_BUCKETS_EACH = 1 << 16;

  /// So many buckets are a whole number of words.
  public static final int WORD_ALIGNED = 16;

  private static final double LOAD = 0.95;

  /// The smallest table that holds `keys` at no more than `rate`.
  public static CuckooLayout forRate(long keys, double rate) {
    long least = leastBuckets(keys);
    double bucketsTimesFingerprints = 2 / -Math.expm1(Math.log1p(-rate) / (double) keys);
    if (bucketsTimesFingerprints / 0x1p32 > 2.0 * (double) least) {
      throw new IllegalArgumentException(
          "A cuckoo filter's lowest rate is about 1e-9, not %s. Use a CountingBloomFilter."
              .formatted(rate));
    }
    // A table that is a little emptier can be smaller than one with wider fingerprints.
    return IntStream.rangeClosed(MIN_FINGERPRINT_BITS, MAX_FINGERPRINT_BITS)
        .filter(bits -> bucketsTimesFingerprints / fingerprints(bits) <= 3.0 * (double) least)
        .mapToObj(
            bits ->
                of(
                    Math.max(
                        least, (long) Math.ceil(bucketsTimesFingerprints / fingerprints(bits))),
                    bits))
        .filter(layout -> layout.shards <= MAX_SHARDS)
        .min(Comparator.comparingLong(CuckooLayout::bits))
        .orElseThrow(() -> tooMany(keys));
  }

  /// The table for `keys` with the widest fingerprints that `bits` allow, or else the smallest.
  public static CuckooLayout within(long keys, long bits) {
    long least = of(leastBuckets(keys), MIN_FINGERPRINT_BITS).buckets();
    return of(
        least, Math.clamp(bits / (SLOTS_EACH * least), MIN_FINGERPRINT_BITS, MAX_FINGERPRINT_BITS));
  }

  /// Tables fill up at about 97.5%, but small ones vary, and so get more room.
  private static long leastBuckets(long keys) {
    if (keys > MAX_KEYS) {
      throw tooMany(keys);
    }
    double slots =
        Math.max((double) keys / LOAD, (double) keys / 0.97 + 3 * Math.sqrt((double) keys) + 12);
    return (long) Math.ceil(slots / SLOTS_EACH);
  }

  private static IllegalArgumentException tooMany(long keys) {
    return new IllegalArgumentException(
        "A cuckoo filter holds up to 4,000,000,000 keys, not %s. Split the keys between several."
            .formatted(Quantities.count(keys)));
  }

  /// A table of at least this many buckets.
  public static CuckooLayout of(long buckets, int fingerprintBits) {
    int shards = (int) Math.max(1, buckets / (MAX_BUCKETS_EACH / 2));
    long step = shards == 1 ? 2 : WORD_ALIGNED;
    return new CuckooLayout(
        shards, (int) (step * Math.ceilDiv(buckets, step * shards)), fingerprintBits);
  }

  /// Zero marks an empty slot.
  private static long fingerprints(int bits) {
    return (1L << bits) - 1;
  }

  public long buckets() {
    return (long) shards * bucketsEach;
  }

  public long slots() {
    return SLOTS_EACH * buckets();
  }

  public long bits() {
    return slots() * fingerprintBits;
  }

  public double rate(long keys) {
    return BloomTheory.cuckooRate(buckets(), fingerprintBits, keys);
  }

  long shard(long hash) {
    return ((hash >>> 32) * shards) >>> 32;
  }

  /// The first bucket, counted from the start of its shard.
  long bucket(long hash) {
    return ((hash & 0xFFFFFFFFL) * bucketsEach) >>> 32;
  }

  long fingerprint(long hash) {
    return 1 + ((((hash * KeyHasher.REMIX) >>> 32) * fingerprints(fingerprintBits)) >>> 32);
  }

  long otherBucket(long bucket, long fingerprint) {
    // Sums that were linear in the fingerprint would close many short cycles, and jam sooner.
    long mixed = fingerprint * Mix.GOLDEN;
    mixed = (mixed ^ (mixed >>> 32)) * KeyHasher.REMIX;
    long other = ((((mixed >>> 32) * bucketsEach) >>> 32) | 1) - bucket;
    return other + (bucketsEach & (other >> 63));
  }
}
