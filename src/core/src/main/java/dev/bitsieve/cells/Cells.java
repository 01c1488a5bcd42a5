package dev.bitsieve.cells;

import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.internal.SaturatingCounters;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;

/// The words of either kind of bitmap, as bulk code sees them. Values must be in range.
public sealed interface Cells {
  long[] words();

  /// The number of values.
  long size();

  int bitsPerValue();

  void addAll(int[] values, int count);

  void addRange(long from, long to);

  /// A bit for each of the 64 values of word `index`, set if the bit of `counts` for that value's
  /// count is.
  long select(int index, int counts);

  static Cells allocate(long size, int bitsPerValue) {
    long[] words =
        Words.allocate(size * bitsPerValue, () -> "A bitmap of " + Quantities.count(size, "value"));
    return bitsPerValue == 1 ? new Bits(words, size) : new Counters(words, size);
  }

  /// One bit for each value.
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Bits(long[] words, long size) implements Cells {
    @Override
    public int bitsPerValue() {
      return 1;
    }

    /// Works from both ends, so that sorted values do not all wait on one word.
    @Override
    public void addAll(int[] values, int count) {
      long[] bits = words;
      for (int i = 0; i < (count + 1) / 2; i++) {
        int front = values[i];
        int back = values[count - 1 - i];
        bits[front >>> 6] |= 1L << front;
        bits[back >>> 6] |= 1L << back;
      }
    }

    @Override
    public void addRange(long from, long to) {
      BitOperation.OR.applyToRange(words, from, to);
    }

    @Override
    public long select(int index, int counts) {
      return (~words[index] & -(counts & 1L)) | (words[index] & -((counts >> 1) & 1L));
    }
  }

  /// Two bits for each value, which count up to 3. They lie side by side, so that counting a value
  /// touches one cache line.
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Counters(long[] words, long size) implements Cells {
    public static final long LOW_BITS = 0x5555555555555555L;

    @Override
    public int bitsPerValue() {
      return 2;
    }

    public void add(int value) {
      add(words, value);
    }

    /// A counter is full when both its bits are set.
    private static void add(long[] words, int value) {
      long word = words[value >>> 5];
      words[value >>> 5] = word + (~(word & (word >>> 1)) & (1L << (2 * value)));
    }

    @Override
    public void addAll(int[] values, int count) {
      for (int i = 0; i < count; i++) {
        add(words, values[i]);
      }
    }

    @Override
    public void addRange(long from, long to) {
      for (int i = (int) (from >>> 5); from < to && 32L * i < to; i++) {
        words[i] = sum(words[i], LOW_BITS & Words.mask(i, 2 * from, 2 * to));
      }
    }

    public static long sum(long a, long b) {
      return SaturatingCounters.add(a, b, 2, LOW_BITS);
    }

    @Override
    public long select(int index, int counts) {
      long high = 2 * index + 1 < words.length ? selectIn(words[2 * index + 1], counts) : 0;
      return selectIn(words[2 * index], counts) | (high << 32);
    }

    private static long selectIn(long word, int counts) {
      long high = word >>> 1;
      long matches =
          (~word & ~high & -(counts & 1L))
              | (word & ~high & -((counts >> 1) & 1L))
              | (~word & high & -((counts >> 2) & 1L))
              | (word & high & -((counts >> 3) & 1L));
      return Long.compress(matches, LOW_BITS);
    }
  }
}
