package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.bloom.internal.key.DistinctHashes;
import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Forms;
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
  static final double OVERLOAD = 1.03;

  /// The bumped starts for each of the four codes, a byte each.
  private static final int BUMPED_STARTS = (18 << 8) | (39 << 16) | (BUCKET << 24);

  private static final int LEAST_SHARD_KEYS = 1 << 15;

  private static final Forms<Parities> FORMS =
      Forms.forKeys(Parities.PLAIN, () -> VectorParities.ifFast());

  /// A smaller layer may not have the words for a whole vector.
  private static final int LEAST_VECTOR_SLOTS = 1024;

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
    words = Words.allocate((slots() + 64) * width + 64 * 3, what);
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

  /// Some bits of what the picked slots XOR to, from `bit` on, XOR the fingerprint's. It is 0 for
  /// every key of this layer.
  private int mismatch(Parities form, long hash, long start, int bit) {
    long picks = picks(hash);
    int word = (int) (start >>> 6) * width + bit;
    int found = form.of(words, word, word + width, picks << start, (picks >>> 1) >>> ~start);
    return (found ^ (int) (PackedBits.fingerprint(hash) >>> bit))
        & ((1 << Math.min(form.bits(), width - bit)) - 1);
  }

  boolean matches(long hash, long start) {
    int bit = 0;
    while (bit < width && mismatch(Parities.PLAIN, hash, start, bit) == 0) {
      bit += Parities.PLAIN.bits();
    }
    return bit >= width;
  }

  /// The whole fingerprint XOR the picked slots.
  long mismatch(long hash, long start) {
    long mismatch = 0;
    for (int bit = 0; bit < width; bit += Parities.PLAIN.bits()) {
      mismatch |= (long) mismatch(Parities.PLAIN, hash, start, bit) << bit;
    }
    return mismatch;
  }

  /// Sets `batch.passed` as if no key had been bumped, and leaves their starts in
  /// `batch.positions`. Each round tests a few more bits of the keys that are left.
  void test(KeyBatch batch) {
    long[] hashes = batch.hashes;
    long[] starts = batch.positions;
    findStarts(hashes, batch.count, starts);
    readAhead(starts, batch.count, batch.otherPositions);
    var form = slots() < LEAST_VECTOR_SLOTS ? Parities.PLAIN : FORMS.forWork(batch.count);
    testFirstBits(form, hashes, starts, batch.count, batch.passed);
    for (int bit = form.bits(), left;
        bit < width && (left = batch.listPassed()) > 0;
        bit += form.bits()) {
      testListed(form, hashes, starts, batch.matches, left, bit, batch.passed);
    }
  }

  private void findStarts(long[] hashes, int count, long[] starts) {
    for (int i = 0; i < count; i++) {
      starts[i] = start(hashes[i]);
    }
  }

  /// A loop this short keeps far more cache misses in flight than the tests can.
  private void readAhead(long[] starts, int count, long[] unused) {
    for (int i = 0; i < count; i++) {
      int word = (int) (starts[i] >>> 6) * width;
      unused[i] = words[word] ^ words[word + width] ^ words[word + 2 * width - 1];
    }
  }

  private void testFirstBits(Parities form, long[] hashes, long[] starts, int count, int[] passed) {
    for (int i = 0; i < count; i++) {
      passed[i] = (mismatch(form, hashes[i], starts[i], 0) - 1) >>> 31;
    }
  }

  private void testListed(
      Parities form, long[] hashes, long[] starts, int[] listed, int count, int bit, int[] passed) {
    for (int j = 0; j < count; j++) {
      int i = listed[j];
      passed[i] = (mismatch(form, hashes[i], starts[i], bit) - 1) >>> 31;
    }
  }

  /// Lists the keys whose `starts` were bumped, and returns how many there are.
  int listBumped(long[] starts, int count, int[] list) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      list[found] = i;
      found += isBumped(starts[i]);
    }
    return found;
  }
}
