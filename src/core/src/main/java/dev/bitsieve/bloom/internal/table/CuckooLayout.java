package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Where a key's two buckets lie in a cuckoo filter, and how large such a filter must be.
///
/// Both lie in one shard, which fits in a core's cache, so threads can fill shards side by side.
/// The last shard takes what is left over, so a table can have any even number of buckets. Within a
/// shard the two add up to an odd number that follows from the fingerprint, so either gives the
/// other, and they always differ. All this is 32-bit arithmetic, which is vectorised on any
/// processor.
public record CuckooLayout(int buckets, int fingerprintBits) {
  public static final int SLOTS_EACH = 4;

  /// With fewer, too many keys share both their buckets and their fingerprint.
  public static final int MIN_FINGERPRINT_BITS = 6;

  public static final int MAX_FINGERPRINT_BITS = 32;
  public static final long MAX_KEYS = 4_000_000_000L;
  public static final int MAX_BUCKETS = Integer.MAX_VALUE - 1;
  public static final int SHARD_BUCKETS = 1 << 15;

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
        .boxed()
        .flatMap(bits -> {
          double buckets =
              Math.max(
                  (double) least,
                  Math.ceil(bucketsTimesFingerprints * sameFingerprintChance(bits)));
          return buckets > MAX_BUCKETS ? Stream.of() : Stream.of(of((long) buckets, bits));
        })
        .min(Comparator.comparingLong(CuckooLayout::bits))
        .orElseThrow(() -> tooMany(keys));
  }

  /// The table for `keys` with the widest fingerprints that `bits` allow, or else the smallest.
  public static CuckooLayout within(long keys, long bits) {
    long least = of(leastBuckets(keys), MIN_FINGERPRINT_BITS).buckets;
    return of(
        least, Math.clamp(bits / (SLOTS_EACH * least), MIN_FINGERPRINT_BITS, MAX_FINGERPRINT_BITS));
  }

  /// The fingerprint 1 is twice as common as the others.
  private static double sameFingerprintChance(int bits) {
    return Math.scalb(Math.scalb(1.0, bits) + 2, -2 * bits);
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
    return new CuckooLayout(Math.toIntExact(buckets + buckets % 2), fingerprintBits);
  }

  public int shards() {
    return Math.max(1, buckets / SHARD_BUCKETS);
  }

  public long slots() {
    return (long) SLOTS_EACH * buckets;
  }

  public long bits() {
    return slots() * fingerprintBits;
  }

  public double rate(long keys) {
    return BloomTheory.cuckooRate(buckets(), fingerprintBits, keys);
  }

  int bucket(long hash) {
    return (int) Mix.below(hash, buckets);
  }

  /// Never 0, which marks an empty slot.
  int fingerprint(int lowHash) {
    int bits = lowHash & (-1 >>> -fingerprintBits);
    return bits | (((bits - 1) & ~bits) >>> 31);
  }

  int shardStart(int bucket) {
    return Math.min(bucket & -SHARD_BUCKETS, (shards() - 1) * SHARD_BUCKETS);
  }

  int otherBucket(int bucket, int fingerprint) {
    int start = shardStart(bucket);
    int rest = buckets - start;
    int size = SHARD_BUCKETS + ((rest - SHARD_BUCKETS) & ((rest - 2 * SHARD_BUCKETS) >> 31));
    // Sums that were linear in the fingerprint would close many short cycles, and jam sooner.
    int mixed = fingerprint * 0x9E3779B9;
    mixed = (mixed ^ (mixed >>> 15)) * 0x85EBCA6B;
    int other = ((((mixed >>> 16) * size) >>> 16) | 1) - (bucket - start);
    return start + other + (size & (other >> 31));
  }
}
