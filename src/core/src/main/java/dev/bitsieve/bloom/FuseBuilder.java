package dev.bitsieve.bloom;

import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.util.Arrays;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/// Builds a [FuseFilter] by peeling: a slot that only one key uses can be given to that key, and
/// taking the key away frees further slots. Filling the slots in reverse then suits every key.
final class FuseBuilder {
  private static final long BYTES_PER_KEY = 32;
  private static final int CHECK_EVERY = 1 << 16;

  private final FuseLayout layout;
  private final int keys;
  private final long[] hashXor;

  // Four times the keys in a slot, plus the XOR of which of its three slots each has there.
  private final byte[] usage;
  private final int[] peeled;

  private FuseBuilder(FuseLayout layout, int keys) {
    this.layout = layout;
    this.keys = keys;
    hashXor = new long[layout.slots()];
    usage = new byte[layout.slots()];
    peeled = new int[keys];
  }

  static FuseFilter build(Keys source, int fingerprintBits, KeyHasher hasher, Resources resources) {
    long expected = source.estimatedCount() == Long.MAX_VALUE ? 0 : source.estimatedCount();
    return Heap.allocate(
        BYTES_PER_KEY * expected,
        () -> "Building this fuse filter",
        () -> {
          long[] hashes = hashesOf(source, hasher, resources);
          int keys = sortDistinct(hashes);
          var layout = FuseLayout.forKeys(keys);
          long attempt = 0;
          var builder = new FuseBuilder(layout, keys);
          while (!builder.peel(hashes, attempt)) {
            // Some sizes seldom peel, so a run of failures gets one more segment.
            layout =
                ++attempt % 16 == 0
                    ? new FuseLayout(layout.segmentLength(), layout.segments() + 1)
                    : layout;
            builder = new FuseBuilder(layout, keys);
          }
          var filter = new FuseFilter(layout, fingerprintBits, keys, hasher);
          filter.kind = keys > 0 ? source.kind : null;
          filter.attempt = attempt;
          builder.fill(filter);
          return filter;
        });
  }

  private static long[] hashesOf(Keys source, KeyHasher hasher, Resources resources) {
    var batches = new ConcurrentLinkedQueue<long[]>();
    var count = new AtomicLong();
    Keys.Sink collector =
        batch -> {
          batch.hash(hasher);
          batches.add(Arrays.copyOf(batch.hashes, batch.count));
          long total = count.addAndGet(batch.count);
          if (total > FuseLayout.MAX_KEYS || BYTES_PER_KEY * total > resources.memory()) {
            resources.require(
                BYTES_PER_KEY * FuseLayout.forKeys(total).slots(),
                "Building a fuse filter of the keys read so far");
          }
        };
    source.read("Hashing", resources, () -> collector);
    var hashes = new long[(int) count.get()];
    int at = 0;
    for (long[] batch; (batch = batches.poll()) != null; at += batch.length) {
      System.arraycopy(batch, 0, hashes, at, batch.length);
    }
    return hashes;
  }

  /// Sorted hashes also visit the slots in order, which keeps them in the cache.
  private static int sortDistinct(long[] hashes) {
    Arrays.parallelSort(hashes);
    int distinct = 0;
    for (int i = 0; i < hashes.length; i++) {
      if (i == 0 || hashes[i] != hashes[distinct - 1]) {
        hashes[distinct++] = hashes[i];
      }
    }
    return distinct;
  }

  private boolean peel(long[] hashes, long attempt) {
    for (int i = 0; i < keys; i++) {
      long hash = FuseFilter.rehash(hashes[i], attempt);
      for (int which = 0; which < 3; which++) {
        int slot = layout.slot(hash, which);
        toggle(slot, hash, which, 4);
        if (usage[slot] < 0) {
          return false; // the count overflowed, which takes a very unlucky hash
        }
      }
      checkStop(i);
    }
    int count = 0;
    var pending = new int[64];
    for (int start = 0; start < usage.length; start++) {
      int waiting = 0;
      pending[waiting++] = start;
      while (waiting > 0) {
        int slot = pending[--waiting];
        if (usage[slot] >> 2 == 1) {
          peeled[count++] = slot;
          pending =
              waiting + 2 > pending.length ? Arrays.copyOf(pending, 2 * pending.length) : pending;
          waiting = takeAway(slot, start, pending, waiting);
        }
      }
      checkStop(start);
    }
    return count == keys;
  }

  /// Takes a slot's only key from its other two, and lists those that the scan has already passed.
  private int takeAway(int slot, int scanned, int[] pending, int waiting) {
    long hash = hashXor[slot];
    int own = usage[slot] & 3;
    usage[slot] = 0;
    int listed = waiting;
    for (int step = 1; step < 3; step++) {
      int which = (own + step) % 3;
      int other = layout.slot(hash, which);
      toggle(other, hash, which, -4);
      pending[listed] = other;
      listed += usage[other] >> 2 == 1 && other < scanned ? 1 : 0;
    }
    return listed;
  }

  private void toggle(int slot, long hash, int which, int change) {
    hashXor[slot] ^= hash;
    usage[slot] = (byte) ((usage[slot] + change) ^ which);
  }

  private void fill(FuseFilter filter) {
    for (int i = keys - 1; i >= 0; i--) {
      filter.fill(peeled[i], filter.mismatch(hashXor[peeled[i]]));
      checkStop(i);
    }
  }

  private static void checkStop(int step) {
    if (step % CHECK_EVERY == 0) {
      Job.checkStop();
    }
  }
}
