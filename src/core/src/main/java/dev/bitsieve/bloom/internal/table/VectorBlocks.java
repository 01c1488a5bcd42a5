package dev.bitsieve.bloom.internal.table;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Blocks on the Vector API: a block is one 256-bit vector.
final class VectorBlocks extends Blocks {
  private static final VectorSpecies<Integer> WORDS = IntVector.SPECIES_256;

  /// Without 256-bit registers the API falls back on code that is far slower than the scalar form.
  static boolean isFast() {
    return IntVector.SPECIES_PREFERRED.vectorBitSize() >= WORDS.vectorBitSize();
  }

  @Override
  public boolean isVectorised() {
    return true;
  }

  @Override
  public void set(long[] words, int block, int lowHash) {
    read(words, block)
        .or(mask(lowHash))
        .reinterpretAsLongs()
        .intoArray(words, FIRST + LONGS * block);
  }

  @Override
  public int test(long[] words, int block, int lowHash) {
    long found = read(words, block).and(mask(lowHash)).compare(VectorOperators.NE, 0).toLong();
    return (int) (found + 1) >>> 8;
  }

  private static IntVector read(long[] words, int block) {
    return LongVector.fromArray(LongVector.SPECIES_256, words, FIRST + LONGS * block)
        .reinterpretAsInts();
  }

  private static IntVector mask(int lowHash) {
    var bits = IntVector.fromArray(WORDS, SALTS, 0).mul(lowHash).lanewise(VectorOperators.LSHR, 27);
    return IntVector.broadcast(WORDS, 1).lanewise(VectorOperators.LSHL, bits);
  }
}
