package dev.bitsieve.bloom.internal.table;

/// Sets and tests a key's eight bits in a block of eight 32-bit words, as Parquet's format does.
///
/// There are two forms that give the same bits. The one on the Vector API is used when the JVM was
/// started with `--add-modules jdk.incubator.vector`.
public abstract class Blocks {
  /// The longs of one block.
  public static final int LONGS = 4;

  /// Where the first block lies in its array. The JVM's default collector starts a large array at a
  /// page, so after its 16-byte header and these longs, no block spans two cache lines.
  public static final int FIRST = 2;

  static final int[] SALTS = {
    0x47B6137B, 0x44974D91, 0x8824AD5B, 0xA2B7289D, 0x705495C7, 0x2DF1424B, 0x9EFC4947, 0x5C6BFB31
  };

  /// The form that this JVM uses.
  public static Blocks chosen() {
    return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
            && VectorBlocks.isFast()
        ? new VectorBlocks()
        : new ScalarBlocks();
  }

  /// The high half of a hash picks the block, and the low half the bits.
  public static long blockOf(long hash, long blocks) {
    return ((hash >>> 32) * blocks) >>> 32;
  }

  public static int bitOf(int lowHash, int word) {
    return (lowHash * SALTS[word]) >>> 27;
  }

  public abstract boolean isVectorised();

  public abstract void set(long[] words, int block, int lowHash);

  /// 1 if all eight bits are set, and 0 otherwise.
  public abstract int test(long[] words, int block, int lowHash);
}
