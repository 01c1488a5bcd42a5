package dev.bitsieve.input.block;

import dev.bitsieve.internal.Bytes;

/// Searches in plain Java, eight bytes at a time.
final class ScalarSearch implements Marks.Search {
  @Override
  public void equalTo(int wanted, byte[] bytes, long[] words, int count) {
    search(Scan.pattern(wanted), 0, bytes, words, count);
  }

  @Override
  public void atMost(int highest, byte[] bytes, long[] words, int count) {
    search(0, highest, bytes, words, count);
  }

  private static void search(long flips, int highest, byte[] bytes, long[] words, int count) {
    for (int word = 0; word < count; word++) {
      words[word] =
          in32(flips, highest, bytes, 64 * word)
              | in32(flips, highest, bytes, 64 * word + 32) << 32;
    }
  }

  private static long in32(long flips, int highest, byte[] bytes, int at) {
    return in8(flips, highest, bytes, at)
        | in8(flips, highest, bytes, at + 8) << 8
        | in8(flips, highest, bytes, at + 16) << 16
        | in8(flips, highest, bytes, at + 24) << 24;
  }

  /// The multiplication gathers the bytes' high bits.
  private static long in8(long flips, int highest, byte[] bytes, int at) {
    return (Scan.atMost(Bytes.getLong(bytes, at) ^ flips, highest) * 0x0002040810204081L) >>> 56;
  }
}
