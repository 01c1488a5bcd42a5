package dev.bitsieve.input;

import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.number.DecimalLines;
import dev.bitsieve.input.number.IndexedIntegers;
import dev.bitsieve.input.number.IntegerFile;
import dev.bitsieve.input.number.IntegerParser;
import dev.bitsieve.input.number.JoinedIntegers;
import dev.bitsieve.input.number.StreamedIntegers;
import dev.bitsieve.input.number.TextIntegers;
import dev.bitsieve.input.number.UniformValues;
import dev.bitsieve.input.read.JoinedLines;
import dev.bitsieve.input.read.StoredLines;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Mix;
import dev.bitsieve.support.Pieces;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Unsigned 32-bit integers from a file, a pipe, a column, an array, a stream or a generator.
///
/// Text holds one decimal value, IPv4 address or range a line. Spaces around it, empty lines and
/// `#` or `;` comments are ignored, and so are up to five title lines above the first value. A file
/// named `.u32` holds raw little-endian values.
public abstract class Integers {
  /// The number of unsigned 32-bit values.
  public static final long RANGE = 1L << 32;

  /// The most values that a sink gets in one call.
  public static final int BATCH = 4096;

  /// Takes what one thread reads.
  public interface Sink {
    /// The first `count` of `values`, to be read as unsigned. The sink may overwrite them.
    void values(int[] values, int count);

    /// Every value from `from` up to, but not including, `to`.
    void range(long from, long to);

    /// Runs after its last values.
    default void finish() {}
  }

  protected Integers() {}

  /// A file, a folder, an archive or a glob: text, `.u32` values, or a saved or Roaring bitmap.
  public static Integers of(Path file) {
    return of(Lines.of(file));
  }

  /// The integers of a stream, which is binary if `name` ends as a `.u32` file's does.
  public static Integers of(InputStream in, String name) {
    return of(Lines.of(in, name));
  }

  /// Whether a file of this name holds raw values.
  public static boolean isBinary(String name) {
    return Part.ending(name).equals("u32");
  }

  /// The integers in the file with this name.
  public static Integers of(String file) {
    return of(Path.of(file));
  }

  /// The integers on these lines, or in this column.
  public static Integers of(Lines lines) {
    var separator = lines.selection().separator();
    if (separator != null
        && !lines.selection().picksCells()
        && (separator > 127 || Character.isDigit(separator))) {
      throw new IllegalArgumentException(
          "'" + separator + "' cannot separate values. Use an ASCII character that is no digit.");
    }
    if (lines instanceof JoinedLines joined) {
      return concat(joined.parts().stream().map(Integers::of).toList());
    }
    return lines instanceof StoredLines stored
        ? IntegerFile.of(stored.source(), stored)
        : new TextIntegers(lines);
  }

  /// The integers on lines that hold several, with `separator` between them.
  public static Integers of(Lines lines, char separator) {
    return of(lines.selecting(selection -> selection.withSeparator(separator)));
  }

  /// Several inputs, read in turn as one.
  public static Integers concat(List<? extends Integers> parts) {
    if (parts.isEmpty()) {
      return of(new long[0]);
    }
    return parts.size() == 1 ? parts.getFirst() : new JoinedIntegers(parts);
  }

  /// An array, read as unsigned.
  public static Integers of(int[] values) {
    return new IndexedIntegers(
        "array",
        values.length,
        (from, count, to) -> System.arraycopy(values, (int) from, to, 0, count));
  }

  public static Integers of(long... values) {
    return of(values, "array", 0);
  }

  /// The values of a table's column, from which `emptyCells` were left out.
  public static Integers of(long[] values, String name, long emptyCells) {
    return new IndexedIntegers(
        new InputSummary(name, values.length, List.of(), Map.of(Skipped.EMPTY_CELL, emptyCells)),
        (from, count, to) -> {
          for (int i = 0; i < count; i++) {
            to[i] = (int) checked(values[(int) from + i]);
          }
        });
  }

  /// What holds integers, as a `Bitmap` does.
  public interface Holder {
    Integers integers();
  }

  /// The values of a bitmap, ascending.
  public static Integers of(Holder bitmap) {
    return bitmap.integers();
  }

  /// A stream, which can be read only once.
  public static Integers of(LongStream values) {
    return new StreamedIntegers(values);
  }

  /// A stream, read as unsigned and only once.
  public static Integers of(IntStream values) {
    return of(values.mapToLong(Integer::toUnsignedLong));
  }

  /// `count` different values in a shuffled order.
  public static PlantedIntegers distinct(long count, long seed) {
    return new PlantedIntegers(new long[] {count}, seed);
  }

  /// Values of which `valuesSeen[0]` appear once, `valuesSeen[1]` twice, and so on.
  public static PlantedIntegers planted(long[] valuesSeen, long seed) {
    return new PlantedIntegers(valuesSeen.clone(), seed);
  }

  /// `count` independent draws from the whole range.
  public static Integers uniform(long count, long seed) {
    return new IndexedIntegers("uniform values", count, new UniformValues(Mix.mix(seed)));
  }

  /// Reads one decimal value or IPv4 address.
  public static long parse(String text) {
    return IntegerParser.parseOne(text);
  }

  /// Returns `value` if it is from 0 to 2^32-1, and refuses it otherwise.
  public static long checked(long value) {
    if (value >>> 32 != 0) {
      throw new IllegalArgumentException(
          "The value "
              + value
              + " is outside 0..4294967295."
              + (value < 0 ? " To read an int as unsigned, use Integer.toUnsignedLong." : ""));
    }
    return value;
  }

  /// Counts IPv6 addresses as skipped. Otherwise one is an error.
  public Integers skippingIpv6() {
    return this;
  }

  /// The same rows, with keys that are values in decimal, or `first-last` for a range.
  public Lines asLines() {
    return new DecimalLines(this, Selection.LINES);
  }

  /// As [Lines#pinned()].
  public Integers pinned() {
    return this;
  }

  /// As [Lines#readingMemory()].
  public long readingMemory() {
    return 0;
  }

  public abstract String name();

  /// The work that [#read] will report to its job.
  public abstract Extent extent();

  /// About the most values and ranges that there can be, or none if they can be read only once.
  public abstract OptionalLong maxItems();

  /// As [#maxItems()], but the best guess.
  public OptionalLong likelyItems() {
    return maxItems();
  }

  /// Gives all values to sinks, one for each thread. A single thread gets values in their order.
  public abstract InputSummary read(Job job, Resources resources, Supplier<Sink> sinks);

  /// Reads as a job of its own, with this title.
  public final InputSummary read(String title, Resources resources, Supplier<Sink> sinks) {
    var extent = extent();
    return Job.call(title, extent.amount(), extent.unit(), job -> read(job, resources, sinks));
  }

  /// Gives `action` every value, on one thread.
  public final InputSummary forEach(LongConsumer action) {
    return read(
        "Reading " + name(),
        Resources.defaults().withThreads(1),
        () ->
            new Sink() {
              @Override
              public void values(int[] values, int count) {
                for (int i = 0; i < count; i++) {
                  action.accept(Integer.toUnsignedLong(values[i]));
                }
              }

              @Override
              public void range(long from, long to) {
                new Pieces(to - from, BATCH)
                    .forEach((at, length) ->
                        LongStream.range(from + at, from + at + length).forEach(action));
              }
            });
  }

  /// All values, for inputs that fit in memory.
  public final long[] toArray() {
    var all = LongStream.builder();
    forEach(all);
    return all.build().toArray();
  }

  @Override
  public String toString() {
    return "Integers of " + name();
  }
}
