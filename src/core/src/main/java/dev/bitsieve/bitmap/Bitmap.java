package dev.bitsieve.bitmap;

import dev.bitsieve.cells.BitmapIntegers;
import dev.bitsieve.cells.Bounds;
import dev.bitsieve.cells.BulkFill;
import dev.bitsieve.cells.Cells;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.number.IntegerParser;
import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// A set of the values from 0 up to a fixed size, at one bit each.
///
/// All 2^32 unsigned values take 512 MiB, however many are present, so it suits dense sets. Ranges
/// include `from` and exclude `to`. Safe for concurrent reads, but not for concurrent writes;
/// [#addAll] uses all cores by itself.
public final class Bitmap implements Integers.Holder {
  /// A longer range is counted by the index of [#rank], where there may be many.
  private static final int LONG_RANGE = 1 << 16;

  private final long size;
  private final long[] words;
  private boolean indexIsCurrent;
  private @Nullable RankIndex index;

  Bitmap(long size, long[] words) {
    this.size = size;
    this.words = words;
  }

  /// An empty bitmap for every unsigned 32-bit value.
  public static Bitmap unsigned32() {
    return ofSize(Integers.RANGE);
  }

  /// An empty bitmap for the values below `size`, which is at most 2^32.
  public static Bitmap ofSize(long size) {
    Bounds.checkSize(size);
    return new Bitmap(
        size, Words.allocate(size, () -> "A bitmap of " + Quantities.count(size, "bit")));
  }

  public static Bitmap load(Path file) {
    return SavedReader.load(
        file,
        in -> {
          in.kind("a bitmap", SavedKind.BITMAP::equals);
          var bitmap = ofSize(in.cells("size", 0, Integers.RANGE, 1));
          in.words(bitmap.words, bitmap.size);
          return bitmap;
        });
  }

  /// Writes a file that appears whole or not at all, and is small if the bitmap is sparse.
  public void save(Path file) {
    SavedWriter.save(file, out -> out.kind(SavedKind.BITMAP).number(size).words(words));
  }

  /// One more than the largest value that it can hold. [#count()] is how many it holds.
  public long size() {
    return size;
  }

  public long bytes() {
    return 8L * words.length;
  }

  /// Word number `index`, whose bit `i` stands for the value `64 * index + i`.
  public long word(int index) {
    return words[index];
  }

  /// Replaces the words from number `index` on. Threads may do so at once, for different words.
  public void setWords(int index, long[] replacements) {
    Bounds.checkRange(64L * index, 64L * index + 64L * replacements.length, size);
    System.arraycopy(replacements, 0, words, index, replacements.length);
    indexIsCurrent = false;
  }

  public void add(long value) {
    words[wordOf(value)] |= 1L << value;
    indexIsCurrent = false;
  }

  public void remove(long value) {
    words[wordOf(value)] &= ~(1L << value);
    indexIsCurrent = false;
  }

  public void flip(long value) {
    words[wordOf(value)] ^= 1L << value;
    indexIsCurrent = false;
  }

  public boolean contains(long value) {
    return (words[wordOf(value)] & (1L << value)) != 0;
  }

  /// Whether it holds an address, such as `192.0.2.1`, or all of a range, such as `192.0.2.0/24`.
  public boolean contains(String valueOrRange) {
    long[] range = IntegerParser.parseRange(valueOrRange);
    return containsRange(range[0], range[1]);
  }

  /// Adds an address or a range, written as for [#contains(String)].
  public void add(String valueOrRange) {
    long[] range = IntegerParser.parseRange(valueOrRange);
    addRange(range[0], range[1]);
  }

  public void remove(String valueOrRange) {
    long[] range = IntegerParser.parseRange(valueOrRange);
    removeRange(range[0], range[1]);
  }

  private int wordOf(long value) {
    return (int) (Bounds.checkValue(value, size) >>> 6);
  }

  public void addRange(long from, long to) {
    change(BitOperation.OR, from, to);
  }

  public void removeRange(long from, long to) {
    change(BitOperation.AND_NOT, from, to);
  }

  public void flipRange(long from, long to) {
    change(BitOperation.XOR, from, to);
  }

  private void change(BitOperation operation, long from, long to) {
    Bounds.checkRange(from, to, size);
    indexIsCurrent = false;
    operation.applyToRange(words, from, to);
  }

  /// Whether every value of the range is present.
  public boolean containsRange(long from, long to) {
    return count(from, to) == to - from;
  }

  /// Adds values on all cores. If it is stopped or fails, some of them have been added.
  public InputSummary addAll(Integers values) {
    return addAll(values, Resources.defaults());
  }

  /// As [#addAll(Integers)], where the memory of `resources` includes the bitmap itself.
  public InputSummary addAll(Integers values, Resources resources) {
    indexIsCurrent = false;
    return BulkFill.run(new Cells.Bits(words, size), values, resources);
  }

  /// The values that it holds whenever they are read, as the input of a job or of a filter.
  @Override
  public Integers integers() {
    return new BitmapIntegers(words);
  }

  /// The answer for each value, in order.
  public boolean[] containsEach(long... values) {
    var found = new boolean[values.length];
    Words.sum(
        values.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            found[i] = contains(values[i]);
          }
          return 0;
        });
    return found;
  }

  /// How many of `values` are present, counting a repeated value each time.
  public long countMatches(Integers values) {
    var matches = new LongAdder();
    var counter =
        new Integers.Sink() {
          @Override
          public void values(int[] batch, int count) {
            Bounds.checkValues(batch, count, size);
            long found = 0;
            for (int i = 0; i < count; i++) {
              found += (words[batch[i] >>> 6] >>> batch[i]) & 1;
            }
            matches.add(found);
          }

          @Override
          public void range(long from, long to) {
            matches.add(
                to - from < LONG_RANGE
                    ? count(from, to)
                    : rank(to - 1) - rank(from) + count(from, from + 1));
          }
        };
    values.read("Looking up " + values.name(), Resources.defaults(), () -> counter);
    return matches.sum();
  }

  /// How many values are present.
  public long count() {
    return Words.count(words);
  }

  public long count(long from, long to) {
    Bounds.checkRange(from, to, size);
    return Words.countBits(words, from, to);
  }

  public boolean isEmpty() {
    return min().isEmpty();
  }

  /// How many present values are at most `value`. The first call after a change builds an index.
  public long rank(long value) {
    return index().rank(Bounds.checkValue(value, size));
  }

  /// The present value that has `position` smaller ones. It shares the index of [#rank].
  public long select(long position) {
    return index().select(position);
  }

  private synchronized RankIndex index() {
    if (index == null || !indexIsCurrent) {
      index = new RankIndex(words);
      indexIsCurrent = true;
    }
    return index;
  }

  public OptionalLong min() {
    return nextSet(0);
  }

  public OptionalLong max() {
    return previousSet(size - 1);
  }

  /// The first present value at or after `from`, which may be [#size()].
  public OptionalLong nextSet(long from) {
    return BitSearch.next(words, size, from, BitSearch.SET);
  }

  public OptionalLong nextClear(long from) {
    return BitSearch.next(words, size, from, BitSearch.CLEAR);
  }

  /// The last present value at or before `from`, which may be -1.
  public OptionalLong previousSet(long from) {
    return BitSearch.previous(words, size, from, BitSearch.SET);
  }

  public OptionalLong previousClear(long from) {
    return BitSearch.previous(words, size, from, BitSearch.CLEAR);
  }

  /// Where the first `length` consecutive absent values start.
  public OptionalLong firstClearRun(long length) {
    return BitSearch.firstClearRun(words, size, length);
  }

  /// The present values, ascending.
  public PrimitiveIterator.OfLong iterator() {
    return Spliterators.iterator(new SetBits(words, 0, words.length));
  }

  /// The present values, ascending: filling a bitmap and streaming it is a sort.
  public LongStream stream() {
    return StreamSupport.longStream(new SetBits(words, 0, words.length), false);
  }

  /// A new bitmap of the values in both. Like all copying forms, it has the larger size.
  public Bitmap and(Bitmap other) {
    return combined(BitOperation.AND, other);
  }

  public Bitmap or(Bitmap other) {
    return combined(BitOperation.OR, other);
  }

  public Bitmap xor(Bitmap other) {
    return combined(BitOperation.XOR, other);
  }

  public Bitmap andNot(Bitmap other) {
    return combined(BitOperation.AND_NOT, other);
  }

  private Bitmap combined(BitOperation operation, Bitmap other) {
    var result = ofSize(Math.max(size, other.size));
    operation.apply(words, other.words, result.words);
    return result;
  }

  public void andInPlace(Bitmap other) {
    combine(BitOperation.AND, other);
  }

  /// Refused, with nothing changed, if `other` holds a value past this bitmap's size.
  public void orInPlace(Bitmap other) {
    combine(BitOperation.OR, other);
  }

  public void xorInPlace(Bitmap other) {
    combine(BitOperation.XOR, other);
  }

  public void andNotInPlace(Bitmap other) {
    combine(BitOperation.AND_NOT, other);
  }

  private void combine(BitOperation operation, Bitmap other) {
    if (other.size > size && operation.apply(0, 1) == 1) {
      other.nextSet(size).ifPresent(value -> Bounds.checkValue(value, size));
    }
    indexIsCurrent = false;
    operation.apply(words, other.words, words);
  }

  public long andCount(Bitmap other) {
    return BitOperation.AND.count(words, other.words);
  }

  /// The values of a range that both hold.
  public long andCount(Bitmap other, long from, long to) {
    Bounds.checkRange(from, to, Math.min(size, other.size));
    long count = 0;
    for (int i = (int) (from >>> 6); from < to && 64L * i < to; i++) {
      count += Long.bitCount(words[i] & other.words[i] & Words.mask(i, from, to));
    }
    return count;
  }

  public long orCount(Bitmap other) {
    return BitOperation.OR.count(words, other.words);
  }

  public long xorCount(Bitmap other) {
    return BitOperation.XOR.count(words, other.words);
  }

  public long andNotCount(Bitmap other) {
    return BitOperation.AND_NOT.count(words, other.words);
  }

  public Bitmap copy() {
    return or(this);
  }

  /// The range to draw. In a notebook, it shows as a picture of just those bits.
  public BitmapView view(long from, long to) {
    return new BitmapView(this, from, to);
  }

  /// All of it, to draw in another layout or with a value marked.
  public BitmapView view() {
    return view(0, size);
  }

  /// Bitmaps are equal if they have the same size and the same values.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bitmap that && size == that.size && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(words) + Long.hashCode(size);
  }

  @Override
  public String toString() {
    return "Bitmap: %s of %s set, %s"
        .formatted(
            Quantities.count(count()), Quantities.count(size, "bit"), Quantities.bytes(bytes()));
  }
}
