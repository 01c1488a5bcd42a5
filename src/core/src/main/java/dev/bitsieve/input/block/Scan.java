package dev.bitsieve.input.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.internal.Bytes;

/// Searches in padded UTF-8 bytes.
public final class Scan {
  /// The bytes of UTF-8's byte order mark.
  public static final int MARK_BYTES = 3;

  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_SEVEN = 0x7F * ONES;

  private Scan() {}

  /// `wanted` in each byte of a word.
  static long pattern(int wanted) {
    return wanted * ONES;
  }

  /// The high bit of each of the eight bytes from `at` that is the byte of `pattern`.
  private static long matches(byte[] bytes, int at, long pattern) {
    return atMost(Bytes.getLong(bytes, at) ^ pattern, 0);
  }

  /// The first place of `wanted`, or `to`.
  public static int indexOf(byte[] bytes, int wanted, int from, int to) {
    long pattern = pattern(wanted);
    for (int at = from; at < to; at += Long.BYTES) {
      long found = matches(bytes, at, pattern);
      if (found != 0) {
        return Math.min(to, at + Long.numberOfTrailingZeros(found) / 8);
      }
    }
    return to;
  }

  /// The high bit of each byte of `word` that is `highest`, an ASCII one, or lower.
  static long atMost(long word, int highest) {
    return ~(((word & LOW_SEVEN) + pattern(0x7F - highest)) | word | LOW_SEVEN);
  }

  /// Whether any byte is `highest`, an ASCII one, or lower.
  public static boolean holdsAtMost(byte[] bytes, int highest, int from, int to) {
    long found = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      found |= atMost(Bytes.getLong(bytes, at), highest) & within(at, to);
    }
    return found != 0;
  }

  /// A mask for those of the eight bytes from `at` that lie before `to`.
  static long within(int at, int to) {
    return -1L >>> (8 * Math.max(0, at + Long.BYTES - to));
  }

  public static boolean holdsLineBreak(byte[] bytes, int from, int to) {
    return holdsAtMost(bytes, '\r', from, to)
        && (indexOf(bytes, '\n', from, to) < to || indexOf(bytes, '\r', from, to) < to);
  }

  /// Past the byte order marks at `from`, if there are any.
  public static int afterMark(byte[] bytes, int from, int to) {
    int at = from;
    while (to - at >= MARK_BYTES && (Bytes.getInt(bytes, at) & 0xFFFFFF) == 0xBFBBEF) {
      at += MARK_BYTES;
    }
    return at;
  }

  /// Past the LF, CRLF or CR at `at`.
  public static int afterLineEnd(byte[] bytes, int at, int to) {
    return at + 1 < to && bytes[at] == '\r' && bytes[at + 1] == '\n'
        ? at + 2
        : Math.min(at + 1, to);
  }

  /// Past the blanks at `from`: tabs and all of Unicode's spaces.
  public static int afterBlanks(byte[] bytes, int from, int to) {
    int at = from;
    for (int blank; at < to && (blank = blankAt(bytes, at, to)) > 0; ) {
      at += blank;
    }
    return at;
  }

  /// Where the blanks that end at `to` begin.
  public static int beforeBlanks(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from) {
      int start = end - 1;
      while (start > Math.max(from, end - 3) && (bytes[start] & 0xC0) == 0x80) {
        start--;
      }
      if (blankAt(bytes, start, end) != end - start) {
        break;
      }
      end = start;
    }
    return end;
  }

  /// The bytes of the blank at `at`, or 0.
  private static int blankAt(byte[] bytes, int at, int to) {
    byte first = bytes[at];
    if (first >= 0) {
      return first == ' ' || first == '\t' || first == '\r' ? 1 : 0;
    }
    int length = Math.min(to - at, first == (byte) 0xC2 ? 2 : 3);
    var text = new String(bytes, at, length, UTF_8);
    return text.length() == 1 && Character.isSpaceChar(text.charAt(0)) ? length : 0;
  }
}
