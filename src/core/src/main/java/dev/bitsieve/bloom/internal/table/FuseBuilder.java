package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.job.Job;
import java.util.Arrays;

/// Builds a [FuseTable] by peeling: a slot that only one key uses can be given to that key, and
/// taking the key away frees further slots. Filling the slots in reverse then suits every key.
public final class FuseBuilder {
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

  /// Takes different hashes. Sorted ones visit the slots in order, which keeps them in the cache.
  public static FuseTable build(long[] hashes, FuseLayout usual, int fingerprintBits) {
    for (int attempt = 0; ; attempt++) {
      // Some sizes seldom peel, so a run of failures gets one more segment.
      var layout = new FuseLayout(usual.segmentLength(), usual.segments() + attempt / 16);
      var builder = new FuseBuilder(layout, hashes.length);
      if (builder.peel(hashes, attempt)) {
        var table = new FuseTable(layout, fingerprintBits, attempt);
        builder.fill(table);
        return table;
      }
    }
  }

  private boolean peel(long[] hashes, long attempt) {
    for (int i = 0; i < keys; i++) {
      long hash = FuseTable.rehash(hashes[i], attempt);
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

  private void fill(FuseTable table) {
    for (int i = keys - 1; i >= 0; i--) {
      table.satisfy(peeled[i], hashXor[peeled[i]]);
      checkStop(i);
    }
  }

  private static void checkStop(int step) {
    if (step % CHECK_EVERY == 0) {
      Job.checkStop();
    }
  }
}
