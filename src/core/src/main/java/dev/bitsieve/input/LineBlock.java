package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.internal.Bytes;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/// A batch of lines that lie in one array. It is reused, so a receiver must copy what it keeps.
///
/// The array extends at least [#PADDING] bytes past every line, to allow work a word at a time.
public final class LineBlock {
  public static final int PADDING = 16;

  byte[] bytes = new byte[0];
  int[] starts = new int[64];
  int[] ends = new int[64];
  int count;
  long sequence;
  IntToLongFunction numbering = line -> line + 1L;

  public byte[] bytes() {
    return bytes;
  }

  public int count() {
    return count;
  }

  public int start(int line) {
    return starts[line];
  }

  public int length(int line) {
    return ends[line] - starts[line];
  }

  /// This block's place among those of its input, from 0.
  public long sequence() {
    return sequence;
  }

  /// A line read as UTF-8.
  public String text(int line) {
    return new String(bytes, starts[line], length(line), UTF_8);
  }

  /// The value of a line that is just 1 to 18 digits, or else -1.
  public long plainNumber(int line) {
    return IntegerParser.plainLong(bytes, starts[line], length(line));
  }

  /// A line's number in its file. It is slow, and meant for messages.
  public long lineNumber(int line) {
    return numbering.applyAsLong(line);
  }

  /// Empties the block, for lines that lie in `bytes`.
  public void reset(byte[] bytes) {
    this.bytes = bytes;
    count = 0;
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
    count = kept;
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

  void reserve(int more) {
    if (count + more > starts.length) {
      int capacity = count + more + count / 2;
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
    }
  }
}
