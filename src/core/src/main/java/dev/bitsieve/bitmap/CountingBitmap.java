package dev.bitsieve.bitmap;

import dev.bitsieve.cells.Bounds;
import dev.bitsieve.cells.BulkFill;
import dev.bitsieve.cells.Cells.Counters;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.number.IntegerParser;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// Counts each value up to "3 or more", at two bits a value.
///
/// All 2^32 unsigned values take 1 GiB. A count sticks at 3 and never wraps. Safe for concurrent
/// reads, but not for concurrent writes; [#addAll] uses all cores by itself.
public final class CountingBitmap {
  /// The count that stands for "3 or more".
  public static final int MANY = 3;

  private final long size;
  private final long[] words;
  private final Counters cells;

  /// How many values have each count.
  public record Histogram(long never, long once, long twice, long threeOrMore) {
    /// The values whose count is `times`, where 3 stands for 3 or more.
    public long seen(int times) {
      return new long[] {never, once, twice, threeOrMore}[checkTimes(times, MANY)];
    }

    @Override
    public String toString() {
      return "%s never, %s once, %s twice, %s three times or more"
          .formatted(
              Quantities.count(never),
              Quantities.count(once),
              Quantities.count(twice),
              Quantities.count(threeOrMore));
    }
  }

  private CountingBitmap(long size) {
    Bounds.checkSize(size);
    this.size = size;
    words =
        Words.allocate(2 * size, () -> "A counting bitmap of " + Quantities.count(size, "value"));
    cells = new Counters(words, size);
  }

  /// Zero counts for every unsigned 32-bit value.
  public static CountingBitmap unsigned32() {
    return ofSize(Integers.RANGE);
  }

  /// Zero counts for the values below `size`, which is at most 2^32.
  public static CountingBitmap ofSize(long size) {
    return new CountingBitmap(size);
  }

  public static CountingBitmap load(Path file) {
    return SavedReader.load(
        file,
        in -> {
          in.kind("a counting bitmap", SavedKind.COUNTING_BITMAP::equals);
          var counts = ofSize(in.cells("size", 0, Integers.RANGE, 2));
          in.words(counts.words, 2 * counts.size);
          return counts;
        });
  }

  /// Writes a file that appears whole or not at all.
  public void save(Path file) {
    SavedWriter.save(file, out -> out.kind(SavedKind.COUNTING_BITMAP).number(size).words(words));
  }

  public long size() {
    return size;
  }

  public long bytes() {
    return 8L * words.length;
  }

  public void add(long value) {
    cells.add((int) Bounds.checkValue(value, size));
  }

  /// Counts an address, such as `192.0.2.1`, or each value of a range, such as `192.0.2.0/24`.
  public void add(String valueOrRange) {
    long[] range = IntegerParser.parseRange(valueOrRange);
    addRange(range[0], range[1]);
  }

  /// Counts each value from `from` up to, but not including, `to` once more.
  public void addRange(long from, long to) {
    Bounds.checkRange(from, to, size);
    cells.addRange(from, to);
  }

  /// Counts values on all cores. If it is stopped or fails, some of them have been counted.
  public InputSummary addAll(Integers values) {
    return addAll(values, Resources.defaults());
  }

  /// As [#addAll(Integers)], where the memory of `resources` includes the bitmap itself.
  public InputSummary addAll(Integers values, Resources resources) {
    return BulkFill.run(cells, values, resources);
  }

  /// 0, 1, 2, or 3 for "3 or more".
  public int countOf(long value) {
    return (int) (words[(int) (Bounds.checkValue(value, size) >>> 5)] >>> (2 * value)) & MANY;
  }

  /// The count of an address, such as `192.0.2.1`.
  public int countOf(String value) {
    return countOf(Integers.parse(value));
  }

  /// Adds the counts of `other`, which must have the same size, to these.
  public void merge(CountingBitmap other) {
    if (other.size != size) {
      throw new IllegalArgumentException(
          "Cannot merge counting bitmaps that differ in size: "
              + size
              + " and "
              + other.size
              + ".");
    }
    for (int i = 0; i < words.length; i++) {
      words[i] = Counters.sum(words[i], other.words[i]);
    }
  }

  /// The values seen 0, 1 or 2 times. Higher counts cannot be told apart: see [#seenAtLeast].
  public Bitmap seenExactly(int times) {
    return select(1 << checkTimes(times, 2));
  }

  /// The values that were seen, but no more than 1 or 2 times.
  public Bitmap seenAtMost(int times) {
    return select((2 << checkTimes(times, 2)) - 2);
  }

  /// The values seen at least this often, up to 3.
  public Bitmap seenAtLeast(int times) {
    return select(-1 << checkTimes(times, MANY));
  }

  private static int checkTimes(int times, int most) {
    if (times < 0 || times > most) {
      throw new IllegalArgumentException(
          "The count must be from 0 to %d, but is %d. Counts stop at \"3 or more\": seenAtLeast(3) gives those."
              .formatted(most, times));
    }
    return times;
  }

  private Bitmap select(int counts) {
    long[] selected = Words.allocate(size, () -> "A bitmap of " + Quantities.count(size, "bit"));
    Words.sum(
        selected.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            selected[i] = cells.select(i, counts) & Words.mask(i, 0, size);
          }
          return 0;
        });
    return new Bitmap(size, selected);
  }

  public Histogram histogram() {
    return histogram(0, size);
  }

  /// Of the values from `from` up to, but not including, `to`.
  public Histogram histogram(long from, long to) {
    Bounds.checkRange(from, to, size);
    if (from == to) {
      return new Histogram(0, 0, 0, 0);
    }
    int first = (int) (from >>> 5);
    int last = (int) ((to - 1) >>> 5);
    var sums = new Sums();
    Words.sum(last - first + 1, (a, b) -> sums.add(words, first + a, first + b, 1));
    long[] outside = {words[first] & ~(-1L << (2 * from)), words[last] & ~(-1L >>> (-2 * to))};
    sums.add(outside, 0, outside.length, -1);
    return sums.histogram(to - from);
  }

  /// How many counters have their low bit set, their high bit, and both.
  private static final class Sums {
    /// So many words are still in the cache for the second and third count.
    private static final int STRETCH = 1 << 11;

    private final LongAdder odd = new LongAdder();
    private final LongAdder high = new LongAdder();
    private final LongAdder many = new LongAdder();

    int add(long[] words, int from, int to, long sign) {
      for (int at = from; at < to; at += STRETCH) {
        int end = Math.min(to, at + STRETCH);
        odd.add(sign * count(words, at, end, 0, 0));
        high.add(sign * count(words, at, end, 1, 1));
        many.add(sign * count(words, at, end, 0, 1));
      }
      return 0;
    }

    Histogram histogram(long values) {
      long both = many.sum();
      return new Histogram(
          values - odd.sum() - high.sum() + both, odd.sum() - both, high.sum() - both, both);
    }

    private static int count(long[] words, int from, int to, int firstBit, int secondBit) {
      int count = 0;
      for (int i = from; i < to; i++) {
        count +=
            Long.bitCount((words[i] >>> firstBit) & (words[i] >>> secondBit) & Counters.LOW_BITS);
      }
      return count;
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CountingBitmap that
        && size == that.size
        && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(words) + Long.hashCode(size);
  }

  @Override
  public String toString() {
    return "CountingBitmap of %s, %s: %s"
        .formatted(Quantities.count(size, "value"), Quantities.bytes(bytes()), histogram());
  }
}
