package dev.bitsieve.input.generate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.input.LineStyle;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.support.Mix;
import java.util.stream.IntStream;

/// Spells ids as lines. Different ids give different lines.
public final class LineWriter {
  /// The most ids that there can be.
  public static final long MAX_IDS = 1L << 45;

  private static final long ONES = 0x0101010101010101L;
  private static final int KEY_BYTES = 9;
  private static final byte[] SITE = "https://www.example.org/".getBytes(US_ASCII);

  // For a key's last five bits, its last character and the line feed.
  private static final int[] LINE_ENDS =
      IntStream.range(0, 32).map(bits -> ((int) characters(bits) & 0xFF) | '\n' << 8).toArray();

  private LineWriter() {}

  static int meanBytes(LineStyle style) {
    return style == LineStyle.URLS ? 64 : KEY_BYTES + 1;
  }

  /// Writes a line for each id, and returns where they end.
  static int write(LineStyle style, long[] ids, int count, long key, byte[] text) {
    int at = 0;
    for (int i = 0; i < count; i++) {
      long id = shuffle(ids[i], key);
      at = writeKey(id, text, style == LineStyle.URLS ? writeSiteAndFolder(id, text, at) : at);
    }
    return at;
  }

  /// It overwrites two bytes more.
  private static int writeKey(long id, byte[] text, int at) {
    Bytes.putLong(text, at, characters(id));
    Bytes.putInt(text, at + 8, LINE_ENDS[(int) (id >>> 40) & 31]);
    return at + KEY_BYTES + 1;
  }

  private static int writeSiteAndFolder(long id, byte[] text, int start) {
    System.arraycopy(SITE, 0, text, start, SITE.length);
    int at = start + SITE.length;
    long random = Mix.mix(id);
    int length = 5 + (int) Mix.below(random, 49);
    for (int written = 0; written < 56; written += 8) {
      random *= Mix.GOLDEN;
      Bytes.putLong(text, at + written, characters(random >>> 24));
    }
    text[at + length] = '/';
    return at + length + 1;
  }

  /// A bijection on 45 bits.
  public static long shuffle(long id, long key) {
    long x = ((id + key) * Mix.GOLDEN) & (MAX_IDS - 1);
    x = ((x ^ (x >>> 23)) * 0xBF58476D1CE4E5B9L) & (MAX_IDS - 1);
    return x ^ (x >>> 22);
  }

  /// The low 40 bits as eight characters from a-z and 0-5.
  private static long characters(long bits) {
    long digits = Long.expand(bits, 0x1F * ONES);
    long pastZ = ((digits + 6 * ONES) >>> 5) & ONES;
    return digits + 'a' * ONES - pastZ * ('a' + 26 - '0');
  }
}
