package dev.bitsieve.bloom.internal.table;

import static dev.bitsieve.bloom.internal.table.CuckooLayout.SLOTS_EACH;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;

/// The packed buckets of a cuckoo filter. Threads may change different shards at once.
///
/// A key travels as an *entry*: its shard, its first bucket within that, and its fingerprint, in
/// 16, 16 and 32 bits. A bucket's four fingerprints are compared at once as lanes of one word, or
/// of two if wide.
public final class CuckooTable {
  /// The bit at which an entry's shard starts.
  public static final int SHARD_SHIFT = 48;

  private static final int MAX_SEARCH = 4096;
  private static final ThreadLocal<int[]> SEARCH =
      ThreadLocal.withInitial(() -> new int[MAX_SEARCH]);

  public final CuckooLayout layout;
  public final long[] words;
  private final int width;
  private final boolean wide;
  private final long lowBits;
  private final long highBits;

  /// What [#endOf] gives for a fingerprint that is not there.
  private final int nowhere;

  public CuckooTable(CuckooLayout layout) {
    this.layout = layout;
    width = layout.fingerprintBits();
    wide = SLOTS_EACH * width > Long.SIZE;
    long pair = 1 | (1L << width);
    lowBits = wide ? pair : pair | (pair << (2 * width));
    highBits = lowBits << (width - 1);
    nowhere = wide ? 2 * Long.SIZE : Long.SIZE;
    words =
        Words.allocate(
            layout.bits() + 64,
            () -> "A cuckoo filter of " + Quantities.count(layout.slots(), "slot"));
  }

  public long entry(long hash) {
    return entry(layout.bucket(hash), layout.fingerprint((int) hash));
  }

  private long entry(int bucket, int fingerprint) {
    int start = layout.shardStart(bucket);
    return (((long) start + bucket) << 32) | Integer.toUnsignedLong(fingerprint);
  }

  public static long fingerprintOf(long entry) {
    return entry & 0xFFFFFFFFL;
  }

  /// An entry's two buckets.
  public int first(long entry) {
    return (int) (entry >>> 32) - (int) (entry >>> SHARD_SHIFT) * CuckooLayout.SHARD_BUCKETS;
  }

  public int second(long entry) {
    return layout.otherBucket(first(entry), (int) entry);
  }

  /// The fingerprint in a slot, or 0.
  public long get(long slot) {
    return PackedBits.from(words, slot * width) & ((1L << width) - 1);
  }

  /// Nonzero if a lane from `bit` on equals those of `pattern`. Its lowest bit ends the first such.
  private long equalLanes(long bit, long pattern) {
    return zeroLanes(PackedBits.from(words, bit) ^ pattern);
  }

  private long zeroLanes(long lanes) {
    return (lanes - lowBits) & ~lanes & highBits;
  }

  /// The last bit, within a bucket, of the first slot that holds `fingerprint`.
  private int endOf(long bucket, long fingerprint) {
    long bit = bucket * SLOTS_EACH * width;
    int end = Long.numberOfTrailingZeros(equalLanes(bit, fingerprint * lowBits));
    if (wide && end == Long.SIZE) {
      long later = equalLanes(bit + 2L * width, fingerprint * lowBits);
      return later == 0 ? nowhere : 2 * width + Long.numberOfTrailingZeros(later);
    }
    return end;
  }

  private void flip(long bucket, int end, long change) {
    PackedBits.flip(words, bucket * SLOTS_EACH * width + end + 1 - width, width, change);
  }

  public boolean contains(long entry) {
    long fingerprint = fingerprintOf(entry);
    return Math.min(endOf(first(entry), fingerprint), endOf(second(entry), fingerprint)) < nowhere;
  }

  /// Sets `batch.passed` for its hashes. Short loops are vectorised, or keep many cache misses in
  /// flight.
  public void test(KeyBatch batch) {
    int count = batch.count;
    int[] firsts = batch.matches;
    int[] seconds = batch.passed;
    int[] fingerprints = batch.fingerprints;
    Mix.below(batch.hashes, count, 1, layout.buckets(), batch.positions);
    narrow(batch.positions, count, firsts);
    narrow(batch.hashes, count, fingerprints);
    findOthers(firsts, fingerprints, count, seconds);
    if (wide) {
      for (int i = 0; i < count; i++) {
        long fingerprint = Integer.toUnsignedLong(fingerprints[i]);
        batch.passed[i] =
            (Math.min(endOf(firsts[i], fingerprint), endOf(seconds[i], fingerprint)) - nowhere)
                >>> 31;
      }
    } else {
      gather(firsts, count, batch.positions);
      gather(seconds, count, batch.otherPositions);
      compare(batch.positions, batch.otherPositions, fingerprints, count, batch.passed);
    }
  }

  private static void narrow(long[] from, int count, int[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = (int) from[i];
    }
  }

  private void findOthers(int[] firsts, int[] fingerprints, int count, int[] seconds) {
    for (int i = 0; i < count; i++) {
      fingerprints[i] = layout.fingerprint(fingerprints[i]);
    }
    for (int i = 0; i < count; i++) {
      seconds[i] = layout.otherBucket(firsts[i], fingerprints[i]);
    }
  }

  private void gather(int[] buckets, int count, long[] contents) {
    long bucketBits = (long) SLOTS_EACH * width;
    if (Long.SIZE % bucketBits == 0) { // so that no bucket spans two words
      for (int i = 0; i < count; i++) {
        long bit = buckets[i] * bucketBits;
        contents[i] = words[(int) (bit >>> 6)] >>> bit;
      }
    } else {
      for (int i = 0; i < count; i++) {
        contents[i] = PackedBits.from(words, buckets[i] * bucketBits);
      }
    }
  }

  private void compare(long[] firsts, long[] seconds, int[] fingerprints, int count, int[] passed) {
    for (int i = 0; i < count; i++) {
      long pattern = fingerprints[i] * lowBits;
      long equal = zeroLanes(firsts[i] ^ pattern) | zeroLanes(seconds[i] ^ pattern);
      passed[i] = (int) ((equal | -equal) >>> 63);
    }
  }

  public boolean remove(long entry) {
    return replace(first(entry), fingerprintOf(entry), 0)
        || replace(second(entry), fingerprintOf(entry), 0);
  }

  private boolean replace(long bucket, long old, long fingerprint) {
    int end = endOf(bucket, old);
    if (end < nowhere) {
      flip(bucket, end, old ^ fingerprint);
    }
    return end < nowhere;
  }

  /// Stores an entry in the emptier of its buckets. Returns false, with nothing changed, if there
  /// is no room.
  public boolean insert(long entry) {
    int first = first(entry);
    int second = second(entry);
    int inFirst = endOf(first, 0);
    int inSecond = endOf(second, 0);
    int end = Math.min(inFirst, inSecond);
    if (end == nowhere) {
      return makeRoom(entry);
    }
    flip(first + ((second - first) & ((inSecond - inFirst) >> 31)), end, fingerprintOf(entry));
    return true;
  }

  /// Looks breadth first for the shortest chain of moves that ends in a free slot, and only then
  /// moves anything. Node i of the search has its four children from 2 + 4i on.
  private boolean makeRoom(long entry) {
    int[] buckets = SEARCH.get();
    buckets[0] = first(entry);
    buckets[1] = second(entry);
    for (int node = 2; node < MAX_SEARCH; node++) {
      long moved = movedInto(node, buckets);
      buckets[node] = layout.otherBucket(buckets[parentOf(node)], (int) moved);
      if (endOf(buckets[node], 0) < nowhere) {
        long leaving = 0;
        int at = node;
        for (; at >= 2; at = parentOf(at)) {
          long arriving = movedInto(at, buckets);
          replace(buckets[at], leaving, arriving);
          leaving = arriving;
        }
        return replace(buckets[at], leaving, fingerprintOf(entry));
      }
    }
    return false;
  }

  private static int parentOf(int node) {
    return (node - 2) >>> 2;
  }

  private long movedInto(int node, int[] buckets) {
    return get((long) SLOTS_EACH * buckets[parentOf(node)] + ((node - 2) & 3));
  }

  /// The entry that a slot holds, whose fingerprint is 0 if it is empty.
  public long entryAt(long slot) {
    return entry((int) (slot / SLOTS_EACH), (int) get(slot));
  }

  /// How many slots from `from` up to `to` are in use.
  public long countUsed(long from, long to) {
    return Words.sum(
        (int) Math.ceilDiv(to - from, SLOTS_EACH),
        (first, end) -> {
          long used = 0;
          long last = Math.min(to, from + (long) SLOTS_EACH * end);
          for (long slot = from + (long) SLOTS_EACH * first; slot < last; slot++) {
            used += Long.signum(get(slot));
          }
          return used;
        });
  }
}
