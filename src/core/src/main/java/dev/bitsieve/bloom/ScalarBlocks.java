package dev.bitsieve.bloom;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/// Blocks in plain Java, two words at a time.
final class ScalarBlocks extends Blocks {
  static final ValueLayout.OfLong PAIR =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  // As constants, the salts need no loads and no bounds checks.
  private static final int S0 = SALTS[0];
  private static final int S1 = SALTS[1];
  private static final int S2 = SALTS[2];
  private static final int S3 = SALTS[3];
  private static final int S4 = SALTS[4];
  private static final int S5 = SALTS[5];
  private static final int S6 = SALTS[6];
  private static final int S7 = SALTS[7];

  @Override
  void set(MemorySegment memory, int block, int lowHash) {
    long at = (long) BYTES * block;
    memory.set(PAIR, at, memory.get(PAIR, at) | mask(lowHash, S0, S1));
    memory.set(PAIR, at + 8, memory.get(PAIR, at + 8) | mask(lowHash, S2, S3));
    memory.set(PAIR, at + 16, memory.get(PAIR, at + 16) | mask(lowHash, S4, S5));
    memory.set(PAIR, at + 24, memory.get(PAIR, at + 24) | mask(lowHash, S6, S7));
  }

  @Override
  int test(MemorySegment memory, int block, int lowHash) {
    long at = (long) BYTES * block;
    long missing =
        (~memory.get(PAIR, at) & mask(lowHash, S0, S1))
            | (~memory.get(PAIR, at + 8) & mask(lowHash, S2, S3))
            | (~memory.get(PAIR, at + 16) & mask(lowHash, S4, S5))
            | (~memory.get(PAIR, at + 24) & mask(lowHash, S6, S7));
    return Long.numberOfTrailingZeros(missing) >>> 6;
  }

  private static long mask(int lowHash, int firstSalt, int secondSalt) {
    return (1L << ((lowHash * firstSalt) >>> 27)) | ((1L << 32) << ((lowHash * secondSalt) >>> 27));
  }
}
