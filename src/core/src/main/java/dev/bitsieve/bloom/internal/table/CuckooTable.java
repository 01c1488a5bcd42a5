package dev.bitsieve.bloom.internal.table;

import static dev.bitsieve.bloom.internal.table.CuckooLayout.SLOTS_EACH;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import java.util.Arrays;

/// The packed buckets of a cuckoo filter. Threads may change different shards at once.
///
/// A key travels as an *entry*: its shard, its first bucket and its fingerprint, in 16, 16 and 32
/// bits. A bucket's four fingerprints are compared at once as lanes of one word, or of two if wide.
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
    return (layout.shard(hash) << SHARD_SHIFT)
        | (layout.bucket(hash) << 32)
        | layout.fingerprint(hash);
  }

  public static long fingerprintOf(long entry) {
    return entry & 0xFFFFFFFFL;
  }

  private static long bucketOf(long entry) {
    return (entry >>> 32) & 0xFFFF;
  }

  private long shardStart(long entry) {
    return (entry >>> SHARD_SHIFT) * layout.bucketsEach();
  }

  /// An entry's two buckets, counted from the start of the table.
  public long first(long entry) {
    return shardStart(entry) + bucketOf(entry);
  }

  public long second(long entry) {
    return shardStart(entry) + layout.otherBucket(bucketOf(entry), fingerprintOf(entry));
  }

  /// The fingerprint in a slot, or 0.
  public long get(long slot) {
    return PackedBits.from(words, slot * width) & ((1L << width) - 1);
  }

  /// Nonzero if a lane from `bit` on equals those of `pattern`. Its lowest bit ends the first such.
  private long equalLanes(long bit, long pattern) {
    long differences = PackedBits.from(words, bit) ^ pattern;
    return (differences - lowBits) & ~differences & highBits;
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

  /// Sets `batch.passed` for its hashes. Short loops keep more cache misses in flight than one.
  public void test(KeyBatch batch) {
    locate(batch.hashes, batch.count, batch.positions, batch.otherPositions);
    Arrays.fill(batch.passed, 0);
    for (int skip = 0; skip < (wide ? 4 : 2) * width; skip += 2 * width) {
      testLanes(batch.positions, skip, batch.hashes, batch.count, batch.passed);
      testLanes(batch.otherPositions, skip, batch.hashes, batch.count, batch.passed);
    }
  }

  /// Finds the bits at which the buckets start, and turns each hash into a pattern of fingerprints.
  private void locate(long[] hashes, int count, long[] firsts, long[] seconds) {
    long bucketBits = (long) SLOTS_EACH * width;
    for (int i = 0; i < count; i++) {
      long start = layout.shard(hashes[i]) * layout.bucketsEach();
      long bucket = layout.bucket(hashes[i]);
      long fingerprint = layout.fingerprint(hashes[i]);
      firsts[i] = (start + bucket) * bucketBits;
      seconds[i] = (start + layout.otherBucket(bucket, fingerprint)) * bucketBits;
      hashes[i] = fingerprint * lowBits;
    }
  }

  private void testLanes(long[] bits, int skip, long[] patterns, int count, int[] passed) {
    for (int i = 0; i < count; i++) {
      passed[i] |= (Long.numberOfTrailingZeros(equalLanes(bits[i] + skip, patterns[i])) >>> 6) ^ 1;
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
    long first = first(entry);
    long second = second(entry);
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
    long start = shardStart(entry);
    int[] buckets = SEARCH.get();
    buckets[0] = (int) bucketOf(entry);
    buckets[1] = (int) (second(entry) - start);
    for (int node = 2; node < MAX_SEARCH; node++) {
      long moved = movedInto(node, buckets, start);
      buckets[node] = (int) layout.otherBucket(buckets[parentOf(node)], moved);
      if (endOf(start + buckets[node], 0) < nowhere) {
        long leaving = 0;
        int at = node;
        for (; at >= 2; at = parentOf(at)) {
          long arriving = movedInto(at, buckets, start);
          replace(start + buckets[at], leaving, arriving);
          leaving = arriving;
        }
        return replace(start + buckets[at], leaving, fingerprintOf(entry));
      }
    }
    return false;
  }

  private static int parentOf(int node) {
    return (node - 2) >>> 2;
  }

  private long movedInto(int node, int[] buckets, long shardStart) {
    return get(SLOTS_EACH * (shardStart + buckets[parentOf(node)]) + ((node - 2) & 3));
  }

  /// The entry that a slot holds, whose fingerprint is 0 if it is empty.
  public long entryAt(long slot) {
    long bucket = slot / SLOTS_EACH;
    return ((bucket / layout.bucketsEach()) << SHARD_SHIFT)
        | ((bucket % layout.bucketsEach()) << 32)
        | get(slot);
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
