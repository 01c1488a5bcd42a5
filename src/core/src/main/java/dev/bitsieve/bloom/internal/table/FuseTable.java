package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;
import java.util.Arrays;

/// The packed slots of a binary fuse filter.
public final class FuseTable {
  public final FuseLayout layout;
  public final int fingerprintBits;

  /// How many hashings failed before the one that it uses.
  public final long attempt;

  public final long[] words;

  public FuseTable(FuseLayout layout, int fingerprintBits, long attempt) {
    this.layout = layout;
    this.fingerprintBits = fingerprintBits;
    this.attempt = attempt;
    words =
        Words.allocate(
            (long) layout.slots() * fingerprintBits + 64,
            () -> "A fuse filter of " + Quantities.count(layout.slots(), "slot"));
  }

  public static long rehash(long hash, long attempt) {
    return attempt == 0 ? hash : Mix.random(hash, attempt);
  }

  /// The fingerprint XOR the three slots, which is 0 for every key of the filter.
  public long mismatch(long hash) {
    return mismatch(
        hash, from(layout.slot(hash, 0)) ^ from(layout.slot(hash, 1)) ^ from(layout.slot(hash, 2)));
  }

  /// The fingerprint XOR `slots`.
  public long mismatch(long hash, long slots) {
    return (PackedBits.fingerprint(hash) ^ slots) & ((1L << fingerprintBits) - 1);
  }

  public long valueOf(int slot) {
    return from(slot) & ((1L << fingerprintBits) - 1);
  }

  private long from(int slot) {
    return PackedBits.from(words, (long) slot * fingerprintBits);
  }

  /// Gives one of a key's slots, which is still 0, the value that makes the key match.
  void satisfy(int slot, long hash) {
    PackedBits.flip(words, (long) slot * fingerprintBits, fingerprintBits, mismatch(hash));
  }

  /// Sets `batch.passed` for its hashes.
  public void test(KeyBatch batch) {
    long[] hashes = batch.hashes;
    for (int i = 0; attempt > 0 && i < batch.count; i++) {
      hashes[i] = rehash(hashes[i], attempt);
    }
    Mix.below(hashes, batch.count, 1, layout.firstSlots(), batch.positions);
    Arrays.fill(batch.passed, 0);
    for (int which = 0; which < 3; which++) {
      addSlots(batch, which);
    }
    for (int i = 0; i < batch.count; i++) {
      batch.passed[i] = Long.numberOfTrailingZeros(mismatch(hashes[i], batch.passed[i])) >>> 6;
    }
  }

  /// A short loop for each of the three slots keeps more cache misses in flight than one for all.
  private void addSlots(KeyBatch batch, int which) {
    long[] bits = batch.otherPositions;
    findSlots(batch.positions, batch.hashes, batch.count, which, bits);
    int[] sums = batch.passed;
    if (Long.SIZE % fingerprintBits == 0) { // so that no slot spans two words
      for (int i = 0; i < batch.count; i++) {
        sums[i] ^= (int) (words[(int) (bits[i] >>> 6)] >>> bits[i]);
      }
    } else {
      for (int i = 0; i < batch.count; i++) {
        sums[i] ^= (int) PackedBits.from(words, bits[i]);
      }
    }
  }

  private void findSlots(long[] firstSlots, long[] hashes, int count, int which, long[] bits) {
    for (int i = 0; i < count; i++) {
      bits[i] = layout.slot(firstSlots[i], hashes[i], which) * fingerprintBits;
    }
  }
}
