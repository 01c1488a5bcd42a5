package dev.bitsieve.bloom.internal.table;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Blocks on the Vector API: a block is one 256-bit vector.
final class VectorBlocks extends Blocks {
  private static final VectorSpecies<Integer> WORDS = IntVector.SPECIES_256;
  private static final IntVector SALT = IntVector.fromArray(WORDS, SALTS, 0);

  /// Without 256-bit registers the API falls back on code that is far slower than the scalar form.
  static Blocks ifFast() {
    return IntVector.SPECIES_PREFERRED.length() >= WORDS.length()
        ? new VectorBlocks()
        : new ScalarBlocks();
  }

  @Override
  public boolean isVectorised() {
    return true;
  }

  @Override
  public void set(long[] words, int at, int lowHash) {
    read(words, at).or(mask(lowHash)).reinterpretAsLongs().intoArray(words, at);
  }

  @Override
  public int test(long[] words, int at, int lowHash) {
    long found = read(words, at).and(mask(lowHash)).compare(VectorOperators.NE, 0).toLong();
    return (int) (found + 1) >>> 8;
  }

  private static IntVector read(long[] words, int at) {
    return LongVector.fromArray(LongVector.SPECIES_256, words, at).reinterpretAsInts();
  }

  private static IntVector mask(int lowHash) {
    var bits = SALT.mul(lowHash).lanewise(VectorOperators.LSHR, 27);
    return IntVector.broadcast(WORDS, 1).lanewise(VectorOperators.LSHL, bits);
  }
}
