package dev.bitsieve.bloom.internal.key;

import java.util.HexFormat;
import java.util.UUID;

/// What a line spells, for the kinds of key that are not text. Anything else is a
/// `NumberFormatException`.
public final class KeyText {
  private static final int UUID_DIGITS = 32;

  private KeyText() {}

  /// Signed or unsigned: from 2^63 up, a value has the bits of a negative `long`.
  public static long integer(String text) {
    return text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text);
  }

  /// 32 hexadecimal digits in either case, bare or grouped 8-4-4-4-12. `UUID.fromString` is not
  /// enough: it takes `1-2-3-4-5`, and silently drops digits from a group that is too long.
  public static UUID uuid(String text) {
    boolean grouped =
        text.length() == UUID_DIGITS + 4
            && text.charAt(8) == '-'
            && text.charAt(13) == '-'
            && text.charAt(18) == '-'
            && text.charAt(23) == '-';
    var digits = grouped ? text.replace("-", "") : text;
    if (digits.length() != UUID_DIGITS) {
      throw new NumberFormatException(text);
    }
    return new UUID(
        HexFormat.fromHexDigitsToLong(digits, 0, 16),
        HexFormat.fromHexDigitsToLong(digits, 16, UUID_DIGITS));
  }

  /// The bits of a double, with -0.0 as 0.0 and all NaNs as one.
  public static long bitsOf(double key) {
    return Double.doubleToLongBits(key + 0.0);
  }
}
