package dev.bitsieve.input.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.internal.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Locale;

/// Unicode's full case folding of UTF-8, from the JDK's case mappings. Bytes that are not valid
/// UTF-8 stay as they are.
public final class CaseFolding {
  private static final long HIGH_BITS = Scan.pattern(0x80);
  // Its capital is I, but only Turkish pairs the two.
  private static final int DOTLESS_I = 0x131;

  private CaseFolding() {}

  public static String fold(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new String(fold(bytes, 0, bytes.length), UTF_8);
  }

  /// Whether padded bytes hold a capital, or anything but ASCII.
  static boolean mayChange(byte[] bytes, int from, int to) {
    long found = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.getLong(bytes, at) & Scan.within(at, to);
      found |= capitals(word) | word;
    }
    return (found & HIGH_BITS) != 0;
  }

  /// Folds padded bytes in place for as long as they are ASCII, and returns whether all are.
  static boolean foldAscii(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.getLong(bytes, at);
      if ((word & Scan.within(at, to) & HIGH_BITS) != 0) {
        return false;
      }
      Bytes.putLong(bytes, at, word | (capitals(word & Scan.within(at, to)) >>> 2));
    }
    return true;
  }

  /// The high bit of each ASCII byte from A to Z.
  private static long capitals(long word) {
    return (word + Scan.pattern(0x80 - 'A')) & ~(word + Scan.pattern(0x7F - 'Z')) & HIGH_BITS;
  }

  public static byte[] fold(byte[] bytes, int from, int to) {
    var folded = new ByteArrayOutputStream(to - from);
    var in = ByteBuffer.wrap(bytes, from, to - from);
    var valid = CharBuffer.allocate(to - from);
    var decoder = UTF_8.newDecoder();
    while (in.hasRemaining()) {
      boolean stuck = decoder.decode(in, valid.clear(), true).isError();
      var text = new StringBuilder();
      valid.flip().codePoints().forEach(point -> appendFolded(point, text));
      folded.writeBytes(text.toString().getBytes(UTF_8));
      if (stuck) {
        folded.write(in.get());
      }
    }
    return folded.toByteArray();
  }

  /// By way of the capitals, so that ß meets ss, and ς meets σ.
  private static void appendFolded(int point, StringBuilder text) {
    if (point < 0x80 || point == DOTLESS_I) {
      text.append((char) Character.toLowerCase(point));
    } else {
      Character.toString(point)
          .toLowerCase(Locale.ROOT)
          .toUpperCase(Locale.ROOT)
          .codePoints()
          .forEach(capital -> text.appendCodePoint(Character.toLowerCase(capital)));
    }
  }
}
