package dev.bitsieve.input.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.internal.Bytes;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// Lines that lie in one array. It is reused, so a receiver must copy what it keeps.
///
/// The array extends at least [#PADDING] bytes past every line, to allow work a word at a time.
/// What a sink gets is a block of keys, which also knows the rows that they were picked from.
public final class LineBlock {
  public static final int PADDING = 16;

  byte[] bytes = new byte[0];
  int[] starts = new int[64];
  int[] ends = new int[64];
  int count;
  long sequence;
  String file = "";
  IntToLongFunction numbering = line -> line + 1L;
  LongSupplier firstRow = () -> 0;
  IntConsumer speller = _ -> {};
  LineBlock rows = this;
  LineBlock written = this;
  // Absent while each line is the row of the same index.
  int @Nullable [] rowOfLine;

  public byte[] bytes() {
    return bytes;
  }

  public int count() {
    return count;
  }

  public int start(int line) {
    return starts[line];
  }

  public int end(int line) {
    return ends[line];
  }

  public int length(int line) {
    return ends[line] - starts[line];
  }

  /// Copies the starts and lengths of `lines` lines, from number `from` on.
  public void list(int from, int lines, int[] itsStarts, int[] itsLengths) {
    System.arraycopy(starts, from, itsStarts, 0, lines);
    int[] allEnds = ends;
    for (int i = 0; i < lines; i++) {
      itsLengths[i] = allEnds[from + i] - itsStarts[i];
    }
  }

  /// This block's place among those of its input, from 0.
  public long sequence() {
    return sequence;
  }

  /// Must come before a row's bytes and place are asked for. A format that is not text composes
  /// only the rows that are wanted.
  public void spell(int row) {
    speller.accept(row);
  }

  /// A line read as UTF-8.
  public String text(int line) {
    spell(line);
    return new String(bytes, starts[line], length(line), UTF_8);
  }

  /// The value of a line that is just 1 to 18 digits, or else -1.
  public long plainNumber(int line) {
    return Digits.parse(bytes, starts[line], length(line));
  }

  /// A line's number in its file. It is slow, and meant for messages.
  public long lineNumber(int line) {
    return numbering.applyAsLong(rowOf(line));
  }

  /// The file and line, as a message starts.
  public String place(int line) {
    return file + ", line " + lineNumber(line);
  }

  /// The keys in the letter case of their file, at the same indexes.
  public LineBlock written() {
    return written;
  }

  /// Every row of data, with or without a key. For lines that are read with their rows, each has
  /// its line ending, which only a file's last row can lack.
  public LineBlock rows() {
    return rows;
  }

  /// The index in [#rows()] of a key's row.
  public int rowOf(int line) {
    return rowOfLine == null ? line : rowOfLine[line];
  }

  /// The rows in all earlier blocks of the input. It waits until those have been parsed.
  public long firstRow() {
    return firstRow.getAsLong();
  }

  /// Empties the block, for lines that lie in `bytes`.
  public void reset(byte[] bytes) {
    this.bytes = bytes;
    count = 0;
  }

  /// Moves the block behind the blocks and rows of an earlier input.
  public void shift(long blocks, long rows) {
    var own = firstRow;
    sequence += blocks;
    firstRow = () -> rows + own.getAsLong();
  }

  public void add(int start, int end) {
    reserve(1);
    starts[count] = start;
    ends[count++] = end;
  }

  /// Keeps only the `kept` lines that `lines` lists, in ascending order.
  public void retain(int[] lines, int kept) {
    for (int i = 0; i < kept; i++) {
      starts[i] = starts[lines[i]];
      ends[i] = ends[lines[i]];
    }
    for (int i = 0; rowOfLine != null && i < kept; i++) {
      rowOfLine[i] = rowOfLine[lines[i]];
    }
    count = kept;
    if (written != this) {
      written.retain(lines, kept);
    }
  }

  /// The bytes of all its lines, with one more for each line's end.
  public long textBytes() {
    int total = count;
    for (int line = 0; line < count; line++) {
      total += length(line);
    }
    return total;
  }

  /// Copies the lines to `text`, each ended by LF, and returns where they end. `text` must have
  /// room for [#textBytes()] and [#PADDING].
  public int copyTo(byte[] text) {
    int at = 0;
    for (int line = 0; line < count; line++) {
      Bytes.copyPadded(bytes, starts[line], text, at, length(line));
      at += length(line);
      text[at++] = '\n';
    }
    return at;
  }

  void copyFrom(LineBlock other) {
    reset(other.bytes);
    reserve(other.count);
    count = other.count;
    System.arraycopy(other.starts, 0, starts, 0, count);
    System.arraycopy(other.ends, 0, ends, 0, count);
  }

  void reserve(int more) {
    if (count + more > starts.length) {
      int capacity = count + more + count / 2;
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
    }
  }
}
