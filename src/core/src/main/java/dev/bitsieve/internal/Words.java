package dev.bitsieve.internal;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Pieces;
import dev.bitsieve.support.ThreadLimit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// Whole-array work on bits held in longs, on all cores when the array is large.
public final class Words {
  /// The most bits that one array holds.
  public static final long MAX_BITS = 64L * (Integer.MAX_VALUE - 8);

  private static final int SLICE = 1 << 18;

  /// Work on the words from `from` up to `to`, with a result to be summed.
  public interface SliceWork {
    long apply(int from, int to);
  }

  private Words() {}

  /// Appends `base` plus the place of each set bit to the `count` numbers in `list`, and returns
  /// the new count. It writes four at a time, and so up to four too many: a loop that ended on the
  /// last bit would be mispredicted.
  public static int listBits(long bits, int base, int[] list, int count) {
    long left = bits;
    int at = count;
    do {
      list[at++] = base + Long.numberOfTrailingZeros(left);
      left &= left - 1;
      list[at++] = base + Long.numberOfTrailingZeros(left);
      left &= left - 1;
      list[at++] = base + Long.numberOfTrailingZeros(left);
      left &= left - 1;
      list[at++] = base + Long.numberOfTrailingZeros(left);
      left &= left - 1;
    } while (left != 0);
    return count + Long.bitCount(bits);
  }

  /// Reads some words, and returns their sum. Java has no prefetch, but the shorter a loop is, the
  /// more of its cache misses the processor has under way at once.
  public static long touch(long[] words, int[] indexes, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += words[indexes[i]];
    }
    return sum;
  }

  /// Zeroed words for `bits` bits of `what`, such as "A bitmap of 100 bits".
  public static long[] allocate(long bits, Supplier<String> what) {
    long words = Math.ceilDiv(bits, 64);
    if (bits > MAX_BITS) {
      throw new BitsieveException(
          "%s needs %s, but the limit for one array is 16 GiB. Split the keys between several."
              .formatted(what.get(), Quantities.bytes(8 * words)));
    }
    return Heap.allocate(8 * words, what, () -> new long[(int) words]);
  }

  /// Work on the first `words` words, in slices. It can be stopped between two of them.
  public static long sum(int words, SliceWork work) {
    if (words <= SLICE) {
      return work.apply(0, words);
    }
    var slices = new Pieces(words, SLICE);
    var sum = new LongAdder();
    int threads = slices.threads(ThreadLimit.current());
    Job.run(
        "Going through the bits",
        8L * words,
        Unit.BYTES,
        job ->
            job.parallel(
                threads,
                _ ->
                    slices.forEach((from, length) -> {
                      sum.add(work.apply((int) from, (int) from + length));
                      job.advance(8L * length);
                    })));
    return sum.sum();
  }

  public static long count(long[] words) {
    return sum(words.length, (from, to) -> count(words, from, to));
  }

  /// The set bits in fewer than 2^25 words. Summing in an int lets the loop be vectorised.
  public static int count(long[] words, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += Long.bitCount(words[i]);
    }
    return count;
  }

  /// The bits of word `index` that lie from bit `from` up to bit `to` of the array.
  public static long mask(int index, long from, long to) {
    long mask = index == from >>> 6 ? -1L << from : -1L;
    return index == (to - 1) >>> 6 ? mask & (-1L >>> -to) : mask;
  }

  /// The set bits from bit `from` up to bit `to`.
  public static long countBits(long[] words, long from, long to) {
    if (from >= to) {
      return 0;
    }
    int first = (int) (from >>> 6);
    int last = (int) ((to - 1) >>> 6);
    long count = Long.bitCount(words[first] & mask(first, from, to));
    if (last > first) {
      count += Long.bitCount(words[last] & mask(last, from, to));
      count += sum(last - first - 1, (a, b) -> count(words, first + 1 + a, first + 1 + b));
    }
    return count;
  }
}
