package dev.bitsieve.bloom;

import java.lang.foreign.MemorySegment;

/// Sets and tests a key's eight bits in a block of eight 32-bit words, as Parquet's format does.
///
/// There are two forms that give the same bits. The one on the Vector API is used when the JVM was
/// started with `--add-modules jdk.incubator.vector`.
abstract class Blocks {
  static final int BYTES = 32;
  static final int[] SALTS = {
    0x47B6137B, 0x44974D91, 0x8824AD5B, 0xA2B7289D, 0x705495C7, 0x2DF1424B, 0x9EFC4947, 0x5C6BFB31
  };

  /// The form that this JVM uses.
  static final class Chosen {
    static final Blocks FORM =
        ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent() && VectorBlocks.isFast()
            ? new VectorBlocks()
            : new ScalarBlocks();

    private Chosen() {}
  }

  /// The high half of a hash picks the block, and the low half the bits.
  static int blockOf(long hash, int blocks) {
    return (int) (((hash >>> 32) * blocks) >>> 32);
  }

  static int bitOf(int lowHash, int word) {
    return (lowHash * SALTS[word]) >>> 27;
  }

  abstract void set(MemorySegment memory, int block, int lowHash);

  /// 1 if all eight bits are set, and 0 otherwise.
  abstract int test(MemorySegment memory, int block, int lowHash);
}
