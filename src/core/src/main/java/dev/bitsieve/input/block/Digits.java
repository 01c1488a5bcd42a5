package dev.bitsieve.input.block;

import dev.bitsieve.internal.Bytes;

/// Reads and writes decimal digits eight at a time.
public final class Digits {
  /// The digits of the largest number.
  public static final int MOST = 19;

  private static final long ZEROS = 0x3030303030303030L;

  private static final long EIGHT_PLACES = 100_000_000;

  private Digits() {}

  /// Writes a number that is not negative, and returns its end. It may overwrite [#MOST] bytes.
  public static int write(long number, byte[] bytes, int start) {
    if (number < EIGHT_PLACES) {
      long digits = spread(number);
      int zeros = Math.min(7, Long.numberOfTrailingZeros(digits) / 8);
      Bytes.putLong(bytes, start, (digits | ZEROS) >>> (8 * zeros));
      return start + 8 - zeros;
    }
    long high = number / EIGHT_PLACES;
    int at = high < 100 ? writeTwo(high, bytes, start) : write(high, bytes, start);
    Bytes.putLong(bytes, at, spread(number - high * EIGHT_PLACES) | ZEROS);
    return at + 8;
  }

  /// The first one or two digits, which are all that a 32-bit value has beyond eight.
  private static int writeTwo(long number, byte[] bytes, int start) {
    long tens = (number * 103) >>> 10;
    Bytes.putInt(
        bytes, start, (int) ((tens == 0 ? number : tens | ((number - 10 * tens) << 8)) | ZEROS));
    return start + (tens == 0 ? 1 : 2);
  }

  /// Splits a number below 10^8 into halves, quarters and digits, dividing all lanes at once.
  private static long spread(long number) {
    long high = (number * 109_951_163L) >>> 40;
    long fours = high | ((number - high * 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | ((fours - hundreds * 100) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | ((pairs - tens * 10) << 8);
  }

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
