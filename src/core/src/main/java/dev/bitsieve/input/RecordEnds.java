package dev.bitsieve.input;

import dev.bitsieve.internal.Bytes;
import java.util.Arrays;

/// Finds where a stream may be cut so that no record is split. It sees each byte once, in order.
interface RecordEnds {
  /// Scans the new bytes from `from` to `to`. Returns the position after the last record that ends
  /// in them, or 0. The array starts with a record.
  int scan(byte[] bytes, int from, int to);

  /// Whether a quoted cell is still open.
  default boolean inQuotes() {
    return false;
  }

  static RecordEnds ofLines(boolean raw) {
    return (bytes, from, to) -> {
      for (int at = to - 1; at >= Math.max(0, from - 1); at--) {
        // A final CR may be half of a CRLF, so it waits for the next byte.
        if (bytes[at] == '\n' || (bytes[at] == '\r' && !raw && at < to - 1)) {
          return at + 1;
        }
      }
      return 0;
    };
  }

  /// For CSV, where a line end between quotes belongs to a cell.
  static RecordEnds ofRows(char separator, boolean spaced) {
    return new RecordEnds() {
      private static final long QUOTES = 0x2222222222222222L;
      private static final long ONES = 0x0101010101010101L;

      private final RecordEnds lines = ofLines(false);
      private boolean quoted;
      private boolean justClosed;

      // The starts and ends of the stretches outside quotes. Mostly only the last is searched.
      private int[] unquoted = new int[64];

      @Override
      public int scan(byte[] bytes, int from, int to) {
        int stretches = 0;
        int unquotedFrom = from;
        for (int at = nextQuote(bytes, from, to); at < to; at = nextQuote(bytes, at + 1, to)) {
          if (quoted) {
            quoted = false;
            justClosed = true;
            unquotedFrom = at + 1;
          } else if (opens(bytes, at)) {
            stretches = addStretch(stretches, unquotedFrom, at + 1);
            quoted = true;
          } else {
            justClosed = false;
          }
        }
        int cut = quoted ? 0 : lines.scan(bytes, unquotedFrom, to);
        for (int i = stretches - 1; i >= 0 && cut == 0; i--) {
          cut = lines.scan(bytes, unquoted[2 * i], unquoted[2 * i + 1]);
        }
        return cut;
      }

      private int addStretch(int count, int from, int to) {
        if (2 * count == unquoted.length) {
          unquoted = Arrays.copyOf(unquoted, 4 * count);
        }
        unquoted[2 * count] = from;
        unquoted[2 * count + 1] = to;
        return count + 1;
      }

      // A quote in the middle of a cell is data. One right after a closing quote is an escape.
      private boolean opens(byte[] bytes, int at) {
        if (at > 0 && bytes[at - 1] == '"') {
          return justClosed;
        }
        int before = at - 1;
        while (spaced && before >= 0 && !endsCell(bytes[before]) && (bytes[before] & 0xFF) <= ' ') {
          before--;
        }
        return before < 0 || endsCell(bytes[before]);
      }

      private boolean endsCell(byte b) {
        return b == separator || b == '\n' || b == '\r';
      }

      private static int nextQuote(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += 8) {
          long x = Bytes.getLong(bytes, at) ^ QUOTES;
          long zeros = (x - ONES) & ~x & (ONES << 7);
          if (zeros != 0) {
            return at + Long.numberOfTrailingZeros(zeros) / 8;
          }
        }
        return to;
      }

      @Override
      public boolean inQuotes() {
        return quoted;
      }
    };
  }
}
