package dev.bitsieve.bloom.internal.table;

import static dev.bitsieve.bloom.internal.table.RibbonLayer.BUCKET;

import dev.bitsieve.bloom.internal.key.DistinctHashes;
import java.util.Arrays;

/// Solves the shards of a [RibbonLayer] by Gaussian elimination, on one thread.
///
/// Each slot keeps at most one equation, whose first pick is that slot. A bucket's keys go in from
/// its last start to its first. The first starts are where earlier buckets have crowded in, so when
/// an equation finds no slot, those are the keys to bump, and they were the last to go in.
final class RibbonSolver implements DistinctHashes.RangeSink {
  private final RibbonLayer layer;
  private final DistinctHashes.Collector bumped;
  private final long[] picks;
  private final int[] fingerprints;
  private final byte[] codes;

  /// The slots that the current bucket's keys took.
  private int[] taken = new int[2 * BUCKET];

  RibbonSolver(RibbonLayer layer, DistinctHashes.Collector bumped) {
    this.layer = layer;
    this.bumped = bumped;
    picks = new long[layer.slotsEach];
    fingerprints = new int[layer.slotsEach];
    codes = new byte[layer.slotsEach / BUCKET];
  }

  @Override
  public void accept(int shard, long[] hashes, int from, int to) {
    Arrays.fill(picks, 0);
    for (int bucket = 0, first = from, end = from; bucket < codes.length; bucket++, first = end) {
      while (end < to && layer.startInShard(hashes[end]) < (bucket + 1L) * BUCKET) {
        end++;
      }
      codes[bucket] = (byte) placeBucket(hashes, first, end);
    }
    layer.setCodes(shard, codes);
    substitute(shard);
  }

  /// Returns the code for the starts that had to be bumped.
  private int placeBucket(long[] hashes, int from, int to) {
    taken = taken.length < to - from ? new int[to - from] : taken;
    int failed = to - 1;
    while (failed >= from && (taken[failed - from] = place(hashes[failed])) >= 0) {
      failed--;
    }
    if (failed < from) {
      return 0;
    }
    int code = 1;
    while (RibbonLayer.bumpedStarts(code) <= offset(hashes[failed])) {
      code++;
    }
    for (int i = from; i < to && offset(hashes[i]) < RibbonLayer.bumpedStarts(code); i++) {
      bumped.add(RibbonTable.forNextLayer(hashes[i]));
      if (i > failed) {
        picks[taken[i - from]] = 0;
      }
    }
    return code;
  }

  private int offset(long hash) {
    return (int) layer.startInShard(hash) & (BUCKET - 1);
  }

  /// The slot that a key's equation ends up in, or -1 if it follows from those that are there.
  private int place(long hash) {
    int slot = (int) layer.startInShard(hash);
    long picked = RibbonLayer.picks(hash);
    int fingerprint = (int) PackedBits.fingerprint(hash);
    for (long other; (other = picks[slot]) != 0; ) {
      picked ^= other;
      fingerprint ^= fingerprints[slot];
      if (picked == 0) {
        return -1;
      }
      int skipped = Long.numberOfTrailingZeros(picked);
      picked >>>= skipped;
      slot += skipped;
    }
    picks[slot] = picked;
    fingerprints[slot] = fingerprint;
    return slot;
  }

  /// From the last slot back, each takes the value that satisfies its equation.
  private void substitute(int shard) {
    int blocks = layer.slotsEach / 64;
    for (int slot = 0; slot < picks.length; slot++) {
      fingerprints[slot] &= (int) -(picks[slot] & 1); // so that an unused slot is always 0
    }
    // Four bits at a time, since each step of one bit waits for the step before.
    for (int bit = 0; bit < layer.width; bit += 4) {
      long a = 0;
      long b = 0;
      long c = 0;
      long d = 0;
      for (int block = blocks - 1; block >= 0; block--) {
        for (int slot = 64 * block + 63; slot >= 64 * block; slot--) {
          long later = picks[slot] >>> 1;
          int wanted = fingerprints[slot] >>> bit;
          a = 2 * a + ((Long.bitCount(a & later) ^ wanted) & 1);
          b = 2 * b + ((Long.bitCount(b & later) ^ (wanted >>> 1)) & 1);
          c = 2 * c + ((Long.bitCount(c & later) ^ (wanted >>> 2)) & 1);
          d = 2 * d + ((Long.bitCount(d & later) ^ (wanted >>> 3)) & 1);
        }
        int word = (shard * blocks + block) * layer.width + bit;
        System.arraycopy(
            new long[] {a, b, c, d}, 0, layer.words, word, Math.min(4, layer.width - bit));
      }
    }
  }

  @Override
  public void finish() {
    bumped.finish();
  }
}
