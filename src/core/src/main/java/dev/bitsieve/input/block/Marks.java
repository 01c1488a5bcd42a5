package dev.bitsieve.input.block;

import dev.bitsieve.support.Forms;

/// One bit for each byte of a text, set where the last search found something. A search loads up to
/// [#OVERREAD] bytes past the text's end.
final class Marks {
  static final int OVERREAD = 64;

  private static final Forms<Search> FORMS =
      Forms.forBytes(new ScalarSearch(), () -> VectorSearch.ifFast());

  private long[] words = new long[0];
  private int length;

  /// Fills `count` words, each for 64 bytes. What it looks for is ASCII.
  interface Search {
    void equalTo(int wanted, byte[] bytes, long[] words, int count);

    void atMost(int highest, byte[] bytes, long[] words, int count);
  }

  static void expect(long bytes) {
    FORMS.expect(bytes);
  }

  /// Marks the bytes that are `wanted`. A spare word follows those that it returns.
  long[] equalTo(int wanted, byte[] bytes, int length) {
    start(length).equalTo(wanted, bytes, words, length / 64 + 1);
    return trimmed();
  }

  /// Likewise those that are CR or lower.
  long[] controls(byte[] bytes, int length) {
    start(length).atMost('\r', bytes, words, length / 64 + 1);
    return trimmed();
  }

  private Search start(int length) {
    this.length = length;
    int count = length / 64 + 1;
    words = words.length > count ? words : new long[count + count / 8 + 1];
    return FORMS.forWork(length);
  }

  private long[] trimmed() {
    words[length / 64] &= (1L << length) - 1;
    return words;
  }

  /// The first mark at or after `from`, or else the text's length.
  int next(int from) {
    if (from >= length) {
      return length;
    }
    int last = length / 64;
    int word = from / 64;
    long bits = words[word] & (-1L << from);
    while (bits == 0 && word < last) {
      bits = words[++word];
    }
    return bits == 0 ? length : 64 * word + Long.numberOfTrailingZeros(bits);
  }
}
