package dev.bitsieve.engine.hash.batch;

import java.util.Arrays;

/// An order in which to hash a batch, with lines of like length together. The hash branches on the
/// length, and mispredicting that costs more than all its arithmetic.
final class LengthOrder {
  private static final int LONGEST_TOLD_APART = 127;
  private static final int GROUPS = 10;
  private static final byte[] GROUP_OF = new byte[LONGEST_TOLD_APART + 1];
  private static final int[] AS_THEY_CAME = new int[LineBatch.CAPACITY];

  static {
    Arrays.setAll(AS_THEY_CAME, line -> line);
    for (int length = 4; length < GROUP_OF.length; length++) {
      GROUP_OF[length] = (byte) (length < 8 ? 1 : 2 + (length - 1) / 16);
    }
  }

  private final int[] grouped = new int[GROUPS * LineBatch.CAPACITY];
  private final int[] next = new int[GROUPS];

  /// Lists the first `count` lines by their indexes, at the start of the array that it returns.
  int[] of(int[] lengths, int count) {
    if (count < 32 || seemAlike(lengths)) {
      return AS_THEY_CAME;
    }
    for (int group = 0; group < GROUPS; group++) {
      next[group] = group * LineBatch.CAPACITY;
    }
    deal(lengths, count, grouped, next);
    for (int group = 1, end = next[0]; group < GROUPS; group++) {
      int start = group * LineBatch.CAPACITY;
      System.arraycopy(grouped, start, grouped, end, next[group] - start);
      end += next[group] - start;
    }
    return grouped;
  }

  private static boolean seemAlike(int[] lengths) {
    int changes = 0;
    for (int i = 0; i < 16; i++) {
      changes += -(groupOf(lengths[i]) ^ groupOf(lengths[i + 1])) >>> 31;
    }
    return changes < 4;
  }

  private static void deal(int[] lengths, int count, int[] grouped, int[] next) {
    for (int i = 0; i < count; i++) {
      grouped[next[groupOf(lengths[i])]++] = i;
    }
  }

  private static int groupOf(int length) {
    return GROUP_OF[Math.min(length, LONGEST_TOLD_APART)];
  }
}
