package dev.bitsieve.input.block;

import dev.bitsieve.internal.Words;

/// Finds the lines in a block of bytes, from the marks on its control bytes.
final class LineSplitter {
  private LineSplitter() {}

  /// Lists in `block` the lines of its first `length` bytes, and returns how many line ends there
  /// are. In `raw` text only LF ends a line, and empty lines and byte order marks count.
  static int split(LineBlock block, int length, boolean raw, Marks marks) {
    long[] controls = marks.controls(block.bytes, length);
    listMarks(controls, length, block);
    int count = splitAtLineFeeds(block, length);
    return count < 0 ? splitCarefully(block, length, raw, controls) : count;
  }

  private static void listMarks(long[] marks, int length, LineBlock block) {
    block.count = 0;
    for (int base = 0; base < length; base += 64) {
      block.reserve(65);
      block.count = Words.listBits(marks[base >>> 6], base, block.ends, block.count);
    }
  }

  /// The usual case, in which every control byte is LF and no line is empty or starts as a byte
  /// order mark does. Otherwise returns -1.
  private static int splitAtLineFeeds(LineBlock block, int length) {
    byte[] bytes = block.bytes;
    int lineEnds = block.count;
    int start = 0;
    int unusual = 0;
    for (int line = 0; line < lineEnds; line++) {
      int end = block.ends[line];
      block.starts[line] = start;
      unusual |= -(bytes[end] ^ '\n') | (end - start - 1) | (((bytes[start] & 0xFF) ^ 0xEF) - 1);
      start = end + 1;
    }
    if (start < length) {
      block.add(start, length);
      unusual |= bytes[start];
    }
    return unusual < 0 ? -1 : lineEnds;
  }

  private static int splitCarefully(LineBlock block, int length, boolean raw, long[] controls) {
    byte[] bytes = block.bytes;
    block.count = 0;
    int start = 0;
    int lineEnds = 0;
    for (int base = 0; base < length; base += 64) {
      for (long left = controls[base >>> 6]; left != 0; left &= left - 1) {
        int at = base + Long.numberOfTrailingZeros(left);
        if (bytes[at] == '\n' || (bytes[at] == '\r' && !raw)) {
          add(block, start, at, raw);
          start = at + 1;
          lineEnds += endsLine(bytes, at, raw) ? 1 : 0;
        }
      }
    }
    if (start < length) {
      add(block, start, length, raw);
    }
    return lineEnds;
  }

  /// Files that were joined by `cat` leave their byte order marks at the starts of lines.
  private static void add(LineBlock block, int from, int end, boolean raw) {
    int start = raw ? from : Scan.afterMark(block.bytes, from, end);
    if (end > start || raw) {
      block.add(start, end);
    }
  }

  /// How many lines end from `from` up to `to`.
  static int lineEndsIn(byte[] bytes, int from, int to, boolean raw) {
    int count = 0;
    for (int at = from; at < to; at++) {
      count += endsLine(bytes, at, raw) ? 1 : 0;
    }
    return count;
  }

  /// CRLF is one line end, counted at its CR.
  private static boolean endsLine(byte[] bytes, int at, boolean raw) {
    return bytes[at] == '\n' ? raw || at == 0 || bytes[at - 1] != '\r' : bytes[at] == '\r' && !raw;
  }
}
