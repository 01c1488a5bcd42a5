package dev.bitsieve.bloom;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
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
  void set(MemorySegment memory, int block, int lowHash) {
    read(memory, block)
        .or(mask(lowHash))
        .intoMemorySegment(memory, (long) BYTES * block, ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  int test(MemorySegment memory, int block, int lowHash) {
    long found = read(memory, block).and(mask(lowHash)).compare(VectorOperators.NE, 0).toLong();
    return (int) (found + 1) >>> 8;
  }

  private static IntVector read(MemorySegment memory, int block) {
    return IntVector.fromMemorySegment(
        WORDS, memory, (long) BYTES * block, ByteOrder.LITTLE_ENDIAN);
  }

  private static IntVector mask(int lowHash) {
    var bits = IntVector.fromArray(WORDS, SALTS, 0).mul(lowHash).lanewise(VectorOperators.LSHR, 27);
    return IntVector.broadcast(WORDS, 1).lanewise(VectorOperators.LSHL, bits);
  }
}
