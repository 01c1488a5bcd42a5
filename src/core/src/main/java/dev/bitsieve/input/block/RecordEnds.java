package dev.bitsieve.input.block;

/// Where records end: at line ends, except inside a table's quoted cells.
///
/// @param raw whether only LF ends a line
/// @param separator after which a quote opens a cell, or [#NO_QUOTES]
/// @param spaced whether spaces may stand before an opening quote
public record RecordEnds(boolean raw, int separator, boolean spaced) {
  private static final int NO_QUOTES = -1;

  public static RecordEnds ofLines(boolean raw) {
    return new RecordEnds(raw, NO_QUOTES, false);
  }

  public static RecordEnds ofRows(char separator, boolean spaced) {
    return new RecordEnds(false, separator, spaced);
  }

  /// Lists in `quotes` each quoted cell, from its opening quote to its closing one, or to `length`
  /// if it has none. The bytes start with a record.
  void findQuotes(byte[] bytes, int length, LineBlock quotes, Marks marks) {
    quotes.reset(bytes);
    if (separator == NO_QUOTES) {
      return;
    }
    marks.equalTo('"', bytes, length);
    for (int at = 0; (at = marks.next(at)) < length; at++) {
      if (startsCell(bytes, at)) {
        int close = marks.next(at + 1);
        while (close + 1 < length && bytes[close + 1] == '"') {
          close = marks.next(close + 2);
        }
        quotes.add(at, close);
        at = close;
      }
    }
  }

  /// A quote in the middle of a cell is data.
  private boolean startsCell(byte[] bytes, int quote) {
    int start = quote;
    while (spaced && start > 0 && (bytes[start - 1] & 0xFF) <= ' ' && !followsCell(bytes, start)) {
      start--;
    }
    if (followsCell(bytes, start)) {
      return true;
    }
    int mark = start - Scan.MARK_BYTES;
    return mark >= 0 && Scan.afterMark(bytes, mark, start) == start && followsLine(bytes, mark);
  }

  private boolean followsCell(byte[] bytes, int at) {
    return followsLine(bytes, at) || bytes[at - 1] == separator;
  }

  private static boolean followsLine(byte[] bytes, int at) {
    return at == 0 || bytes[at - 1] == '\n' || bytes[at - 1] == '\r';
  }

  /// The position after the last record that certainly ends within `length` bytes, or 0.
  int lastEnd(byte[] bytes, int length, LineBlock quotes) {
    int quote = quotes.count - 1;
    for (int at = length - 1; at >= 0; at--) {
      if (quote >= 0 && at <= quotes.ends[quote]) {
        at = quotes.starts[quote--];
      } else if (bytes[at] == '\n' || (bytes[at] == '\r' && !raw && at < length - 1)) {
        return at + 1; // a final CR may be half of a CRLF, so it waits for the next byte
      }
    }
    return 0;
  }
}
