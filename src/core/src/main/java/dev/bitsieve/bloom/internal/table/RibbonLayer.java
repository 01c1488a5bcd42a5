package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.bloom.internal.key.DistinctHashes;
import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import java.util.function.Supplier;

/// One layer of a ribbon filter: the solution of its keys' equations, and which keys it passed on.
///
/// A key's equation picks among the 64 slots from its start on, and says that they XOR to its
/// fingerprint. Each 64 slots are stored as one word for each bit of a fingerprint, so a bit costs
/// two words and a parity. For each bucket of 128 starts, two bits say how many of the first starts
/// were *bumped* to the next layer. Shards are solved apart, since no equation spans two.
public final class RibbonLayer {
  public static final int BUCKET = 128;
  public static final int MAX_SHARD_BITS = 22;
  public static final int MAX_SLOTS_EACH = 1 << 17;

  /// The keys that a layer is offered for each slot. The excess lets it fill nearly all of them.
  static final double OVERLOAD = 1.06;

  /// The bumped starts for each of the four codes, a byte each.
  private static final int BUMPED_STARTS = (18 << 8) | (39 << 16) | (BUCKET << 24);

  private static final int LEAST_SHARD_KEYS = 1 << 15;

  /// The bits that the first round of a lookup tests, which rules out most absent keys.
  private static final int FIRST_BITS = 3;

  public final int shardBits;
  public final int slotsEach;
  public final long[] codes;
  public final long[] words;
  final int width;

  public RibbonLayer(int shardBits, int slotsEach, int fingerprintBits) {
    this.shardBits = shardBits;
    this.slotsEach = slotsEach;
    width = fingerprintBits;
    Supplier<String> what = () -> "A ribbon filter of " + Quantities.count(slots(), "slot");
    // The spare words let the last slots be read like any others.
    words = Words.allocate((slots() + 64) * width + 64 * FIRST_BITS, what);
    codes = Words.allocate(2 * slots() / BUCKET, what);
  }

  static RibbonLayer forKeys(long keys, int fingerprintBits) {
    return new RibbonLayer(
        shardBitsFor(keys), (int) (slotsFor(keys) >> shardBitsFor(keys)), fingerprintBits);
  }

  private static int shardBitsFor(long keys) {
    return 63 - Long.numberOfLeadingZeros(Math.max(1, keys / LEAST_SHARD_KEYS));
  }

  static long slotsFor(long keys) {
    long step = (long) BUCKET << shardBitsFor(keys);
    return step * (long) Math.ceil((double) keys / OVERLOAD / (double) step);
  }

  /// The size of a layer of this many slots.
  static long bits(long slots, int fingerprintBits) {
    return slots * fingerprintBits + 2 * slots / BUCKET;
  }

  public long slots() {
    return (long) slotsEach << shardBits;
  }

  /// It rises with the hash, so sorted hashes come in the order of their starts.
  long start(long hash) {
    return DistinctHashes.topBits(hash, shardBits) * slotsEach + startInShard(hash);
  }

  long startInShard(long hash) {
    return (((hash << shardBits) >>> 32) * (slotsEach - 63L)) >>> 32;
  }

  /// The slots that an equation picks, from its start on.
  static long picks(long hash) {
    return (hash * KeyHasher.REMIX) | 1;
  }

  static int bumpedStarts(int code) {
    return (BUMPED_STARTS >>> (8 * code)) & 0xFF;
  }

  /// 1 or 0.
  int isBumped(long start) {
    int code = (int) (codes[(int) (start >>> 12)] >>> (2 * (start >>> 7))) & 3;
    return (((int) start & (BUCKET - 1)) - bumpedStarts(code)) >>> 31;
  }

  /// Neighbouring shards can share a word of codes.
  synchronized void setCodes(int shard, byte[] ofBuckets) {
    long bucket = (long) shard * (slotsEach / BUCKET);
    for (int i = 0; i < slotsEach / BUCKET; i++, bucket++) {
      codes[(int) (bucket >>> 5)] |= (long) ofBuckets[i] << (2 * bucket);
    }
  }

  long valueOf(long slot) {
    long value = 0;
    for (int bit = 0; bit < width; bit++) {
      value |= ((words[(int) (slot >>> 6) * width + bit] >>> slot) & 1) << bit;
    }
    return value;
  }

  private int parity(int word, long low, long high) {
    return Long.bitCount((words[word] & low) ^ (words[word + width] & high)) & 1;
  }

  /// The fingerprint XOR the picked slots, which is 0 for every key of this layer.
  long mismatch(long hash, long start) {
    int word = (int) (start >>> 6) * width;
    long low = picks(hash) << start;
    long high = (picks(hash) >>> 1) >>> ~start;
    long found = 0;
    for (int bit = width - 1; bit >= 0; bit--) {
      found = 2 * found + parity(word + bit, low, high);
    }
    return (found ^ PackedBits.fingerprint(hash)) & ((1L << width) - 1);
  }

  /// Lists in `batch.matches` the keys that were bumped or pass the first bits, and returns how
  /// many there are. Their starts are in `batch.positions`.
  int screen(KeyBatch batch) {
    long[] hashes = batch.hashes;
    long[] starts = batch.positions;
    for (int i = 0; i < batch.count; i++) {
      starts[i] = start(hashes[i]);
    }
    int tested = (1 << Math.min(width, FIRST_BITS)) - 1;
    for (int i = 0; i < batch.count; i++) {
      int word = (int) (starts[i] >>> 6) * width;
      long low = picks(hashes[i]) << starts[i];
      long high = (picks(hashes[i]) >>> 1) >>> ~starts[i];
      int found =
          parity(word, low, high)
              + 2 * parity(word + 1, low, high)
              + 4 * parity(word + 2, low, high);
      int wrong = (found ^ (int) PackedBits.fingerprint(hashes[i])) & tested;
      batch.passed[i] = ((wrong - 1) >>> 31) | isBumped(starts[i]);
    }
    return batch.listPassed();
  }
}
