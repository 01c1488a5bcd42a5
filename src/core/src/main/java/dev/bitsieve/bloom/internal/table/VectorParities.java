package dev.bitsieve.bloom.internal.table;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Parities on the Vector API, eight at once.
final class VectorParities extends Parities {
  private static final VectorSpecies<Long> WORDS = LongVector.SPECIES_512;

  static Parities ifFast() {
    return LongVector.SPECIES_PREFERRED.length() >= WORDS.length() ? new VectorParities() : PLAIN;
  }

  @Override
  int bits() {
    return 8;
  }

  @Override
  int of(long[] words, int first, int next, long low, long high) {
    // At the array's end both loads move back, and the bits that were not asked for are dropped.
    int back = Math.max(0, next + WORDS.length() - words.length);
    var picked =
        LongVector.fromArray(WORDS, words, first - back)
            .and(low)
            .lanewise(
                VectorOperators.XOR, LongVector.fromArray(WORDS, words, next - back).and(high));
    return (int) picked.lanewise(VectorOperators.BIT_COUNT).and(1).eq(1).toLong() >>> back;
  }
}
