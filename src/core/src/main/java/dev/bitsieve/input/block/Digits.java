package dev.bitsieve.input.block;

import dev.bitsieve.internal.Bytes;

/// Reads decimal digits eight at a time.
public final class Digits {
  private static final long ZEROS = 0x3030303030303030L;

  private Digits() {}

  /// The value of 1 to 18 digits in padded bytes, or -1 for any other text.
  public static long parse(byte[] bytes, int start, int length) {
    if (length < 1 || length > 18) {
      return -1;
    }
    int head = (length - 1) % 8 + 1;
    long digits = (Bytes.getLong(bytes, start) ^ ZEROS) << (64 - 8 * head);
    long wrong = notDigits(digits);
    long value = eightDigits(digits);
    for (int at = start + head; at < start + length; at += 8) {
      digits = Bytes.getLong(bytes, at) ^ ZEROS;
      wrong |= notDigits(digits);
      value = value * 100_000_000 + eightDigits(digits);
    }
    return wrong == 0 ? value : -1;
  }

  private static long notDigits(long digits) {
    return ((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L;
  }

  private static long eightDigits(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }
}
