package dev.bitsieve.bloom.internal.table;

/// Blocks in plain Java, two words at a time.
final class ScalarBlocks extends Blocks {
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
  public boolean isVectorised() {
    return false;
  }

  @Override
  public void set(long[] words, int at, int lowHash) {
    words[at] |= mask(lowHash, S0, S1);
    words[at + 1] |= mask(lowHash, S2, S3);
    words[at + 2] |= mask(lowHash, S4, S5);
    words[at + 3] |= mask(lowHash, S6, S7);
  }

  @Override
  public int test(long[] words, int at, int lowHash) {
    long missing =
        (~words[at] & mask(lowHash, S0, S1))
            | (~words[at + 1] & mask(lowHash, S2, S3))
            | (~words[at + 2] & mask(lowHash, S4, S5))
            | (~words[at + 3] & mask(lowHash, S6, S7));
    return Long.numberOfTrailingZeros(missing) >>> 6;
  }

  private static long mask(int lowHash, int firstSalt, int secondSalt) {
    return (1L << ((lowHash * firstSalt) >>> 27)) | ((1L << 32) << ((lowHash * secondSalt) >>> 27));
  }
}
