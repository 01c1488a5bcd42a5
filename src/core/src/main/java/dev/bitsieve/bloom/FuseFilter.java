package dev.bitsieve.bloom;

import dev.bitsieve.internal.Mix;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/// A binary fuse filter: built once from all its keys, in the least space.
///
/// A key matches if its three slots XOR to its fingerprint. With fingerprints of f bits the rate is
/// 2^-f, at about 1.13 f bits a key for large sets, where a Bloom filter needs 1.44 f. Building
/// takes about 32 bytes a key. It is immutable, and safe from any number of threads.
public final class FuseFilter extends HashedFilter {
  /// The widest fingerprint.
  public static final int MAX_FINGERPRINT_BITS = 32;

  final FuseLayout layout;
  final int fingerprintBits;
  final long keys;
  final long[] words;
  long attempt;

  FuseFilter(FuseLayout layout, int fingerprintBits, long keys, KeyHasher hasher) {
    super(hasher);
    this.layout = layout;
    this.fingerprintBits = fingerprintBits;
    this.keys = keys;
    // A spare word lets the last slot be read as two words, like any other.
    words = Words.allocate(bits() + 64, () -> "A fuse filter of " + Quantities.count(keys, "key"));
  }

  /// A filter of `keys`, which may repeat, whose false positive rate is at most `rate`.
  public static FuseFilter of(Keys keys, double rate) {
    return of(keys, rate, 0, Resources.defaults());
  }

  public static FuseFilter of(Keys keys, double rate, long seed, Resources resources) {
    return FuseBuilder.build(
        keys, fingerprintBitsFor(rate), new KeyHasher(Hashing.DEFAULT, seed), resources);
  }

  /// The narrowest fingerprint whose rate is at most `rate`.
  public static int fingerprintBitsFor(double rate) {
    BloomTheory.checkRate(rate);
    int bits = -Math.getExponent(rate);
    if (bits > MAX_FINGERPRINT_BITS) {
      throw new IllegalArgumentException(
          "A fuse filter's lowest rate is 2^-32 (2.4e-10), not " + rate + ". Use a Bloom filter.");
    }
    return bits;
  }

  public static FuseFilter load(Path file) {
    return load(file, FuseFilter.class);
  }

  /// The slots of a filter of this many different keys. Each takes one fingerprint.
  public static long slotsFor(long keys) {
    return FuseLayout.forKeys(keys).slots();
  }

  public int fingerprintBits() {
    return fingerprintBits;
  }

  /// How many bits of its table from `from` up to `to` are set.
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, bits());
    return Words.countBits(words, from, to);
  }

  static long rehash(long hash, long attempt) {
    return attempt == 0 ? hash : Mix.random(hash, attempt);
  }

  /// The fingerprint XOR the three slots, which is 0 for every key of the filter.
  long mismatch(long hash) {
    return mismatch(
        hash, from(layout.slot(hash, 0)) ^ from(layout.slot(hash, 1)) ^ from(layout.slot(hash, 2)));
  }

  private long mismatch(long hash, long slots) {
    long fingerprint = ((hash ^ (hash >>> 32)) * Mix.GOLDEN) >>> 32;
    return (fingerprint ^ slots) & ((1L << fingerprintBits) - 1);
  }

  /// The 64 bits from the start of a slot.
  private long from(int slot) {
    return fromBit((long) slot * fingerprintBits);
  }

  private long fromBit(long bit) {
    int word = (int) (bit >>> 6);
    return (words[word] >>> bit) | ((words[word + 1] << 1) << ~bit);
  }

  /// Fills a slot that is still 0.
  void fill(int slot, long value) {
    long bit = (long) slot * fingerprintBits;
    int word = (int) (bit >>> 6);
    words[word] |= value << bit;
    words[word + 1] |= (value >>> 1) >>> ~bit;
  }

  @Override
  boolean testHash(long hash) {
    return keys > 0 && mismatch(rehash(hash, attempt)) == 0;
  }

  @Override
  int matchHashes(KeyBatch batch) {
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
    return keys > 0 ? batch.listPassed() : 0;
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
        sums[i] ^= (int) fromBit(bits[i]);
      }
    }
  }

  private void findSlots(long[] firstSlots, long[] hashes, int count, int which, long[] bits) {
    for (int i = 0; i < count; i++) {
      bits[i] = layout.slot(firstSlots[i], hashes[i], which) * fingerprintBits;
    }
  }

  @Override
  public long bits() {
    return (long) layout.slots() * fingerprintBits;
  }

  /// The share of its slots that belong to a key.
  @Override
  public double fill() {
    return (double) keys / layout.slots();
  }

  /// Exact for this filter.
  @Override
  public double estimatedKeys() {
    return (double) keys;
  }

  @Override
  public double currentRate() {
    return keys > 0 ? Math.scalb(1.0, -fingerprintBits) : 0;
  }

  /// Never: it is sized for its keys.
  @Override
  public boolean isOverfull() {
    return false;
  }

  @Override
  void write(SavedWriter out) {
    SavedFilters.writeHeader(out, SavedKind.FUSE_FILTER, this)
        .number(keys)
        .number(attempt)
        .number(fingerprintBits)
        .number(layout.segmentLength())
        .number(layout.slots())
        .words(words);
  }
}
