package dev.bitsieve.bloom.internal.table;

import static jdk.incubator.vector.VectorOperators.LSHR;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import java.util.Optional;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/// Counts the matches in a classic filter on the Vector API, eight keys at a time. Like the plain
/// form, it tests one place of every key that is left, and keeps the survivors for the next round.
public final class VectorProbes {
  /// Places are worked out in 32-bit halves.
  public static final long MAX_BITS = (1L << 32) - 1;

  private static final VectorSpecies<Long> KEYS = LongVector.SPECIES_512;

  VectorProbes() {}

  /// Narrower registers have no quick way to multiply longs, or to pack the survivors.
  public static Optional<VectorProbes> ifFast() {
    return Optional.of(new VectorProbes())
        .filter(_ -> LongVector.SPECIES_PREFERRED.length() >= KEYS.length());
  }

  /// It uses up the batch's hashes.
  public int count(long[] words, long m, int k, KeyBatch batch) {
    int left = batch.count;
    for (int round = 0; round < k && left > 0; round++) {
      place(batch.hashes, left, m, batch.positions);
      gather(words, batch.positions, left, batch.otherPositions);
      left = keepSurvivors(batch.hashes, batch.positions, batch.otherPositions, left);
    }
    return left;
  }

  private static void place(long[] hashes, int count, long m, long[] positions) {
    for (int i = 0; i < count; i += KEYS.length()) {
      var hash = LongVector.fromArray(KEYS, hashes, i);
      var carry = hash.and(0xFFFFFFFFL).mul(m).lanewise(LSHR, 32);
      hash.lanewise(LSHR, 32).mul(m).add(carry).lanewise(LSHR, 32).intoArray(positions, i);
    }
  }

  private static void gather(long[] words, long[] positions, int count, long[] found) {
    for (int i = 0; i < count; i++) {
      found[i] = words[(int) (positions[i] >>> 6)];
    }
  }

  private static int keepSurvivors(long[] hashes, long[] positions, long[] found, int count) {
    int kept = 0;
    for (int i = 0; i < count; i += KEYS.length()) {
      var bits =
          LongVector.fromArray(KEYS, found, i)
              .lanewise(LSHR, LongVector.fromArray(KEYS, positions, i));
      var passed = bits.and(1).eq(1).and(KEYS.indexInRange(i, count));
      LongVector.fromArray(KEYS, hashes, i)
          .mul(KeyHasher.REMIX)
          .compress(passed)
          .intoArray(hashes, kept);
      kept += passed.trueCount();
    }
    return kept;
  }
}
