package dev.bitsieve.bloom.internal.table;

/// Finds some bits of what the slots that a ribbon's equation picks XOR to. This is the plain form.
class Parities {
  static final Parities PLAIN = new Parities();

  /// How many bits [#of] gives.
  int bits() {
    return 4;
  }

  /// Each bit is the parity of what `low` picks in a word from `first` on, and `high` in one from
  /// `next` on. Constant offsets let the compiler merge its checks.
  int of(long[] words, int first, int next, long low, long high) {
    return (Long.bitCount((words[first] & low) ^ (words[next] & high)) & 1)
        + 2 * (Long.bitCount((words[first + 1] & low) ^ (words[next + 1] & high)) & 1)
        + 4 * (Long.bitCount((words[first + 2] & low) ^ (words[next + 2] & high)) & 1)
        + 8 * (Long.bitCount((words[first + 3] & low) ^ (words[next + 3] & high)) & 1);
  }
}
