package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.support.Forms;

/// Sets and tests a key's eight bits in a block of eight 32-bit words, as Parquet's format does.
///
/// There are two forms that give the same bits. A block is named by the index of its first long.
public abstract class Blocks {
  /// The longs of one block.
  public static final int LONGS = 4;

  /// Where the first block lies in its array. The JVM's default collector starts a large array at a
  /// page, so after its 16-byte header and these longs, no block spans two cache lines.
  public static final int FIRST = 2;

  static final int[] SALTS = {
    0x47B6137B, 0x44974D91, 0x8824AD5B, 0xA2B7289D, 0x705495C7, 0x2DF1424B, 0x9EFC4947, 0x5C6BFB31
  };

  public static Forms<Blocks> forms() {
    return Forms.forKeys(new ScalarBlocks(), () -> VectorBlocks.ifFast());
  }

  public static int indexOf(long hash, long blocks) {
    return FIRST + LONGS * (int) blockOf(hash, blocks);
  }

  /// The high half of a hash picks the block, and the low half the bits.
  public static long blockOf(long hash, long blocks) {
    return ((hash >>> 32) * blocks) >>> 32;
  }

  public static int bitOf(int lowHash, int word) {
    return (lowHash * SALTS[word]) >>> 27;
  }

  public abstract boolean isVectorised();

  public abstract void set(long[] words, int at, int lowHash);

  /// 1 if all eight bits are set, and 0 otherwise.
  public abstract int test(long[] words, int at, int lowHash);

  public final void setAll(long[] words, int[] indexes, int[] lowHashes, int count) {
    for (int i = 0; i < count; i++) {
      set(words, indexes[i], lowHashes[i]);
    }
  }

  /// For pairs of a block's number and a hash.
  public final void setPairs(long[] words, int[] pairs, int length) {
    for (int i = 0; i < length; i += 2) {
      set(words, FIRST + LONGS * pairs[i], pairs[i + 1]);
    }
  }

  /// How many of such pairs pass.
  public final int testPairs(long[] words, int[] pairs, int length) {
    int found = 0;
    for (int i = 0; i < length; i += 2) {
      found += test(words, FIRST + LONGS * pairs[i], pairs[i + 1]);
    }
    return found;
  }

  /// Puts each key's [#test] in `passed`, and returns their sum.
  public final int testAll(long[] words, int[] indexes, int[] lowHashes, int count, int[] passed) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int passes = test(words, indexes[i], lowHashes[i]);
      passed[i] = passes;
      found += passes;
    }
    return found;
  }
}
