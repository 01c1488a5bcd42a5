package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.internal.Bytes;
import dev.bitsieve.job.Excerpt;
import java.util.regex.Pattern;

/// Reads decimal values, IPv4 addresses and CIDR ranges from bytes, with no object per value.
final class IntegerParser {
  /// What the parsing methods return for text that is no value.
  static final long INVALID = -1;

  private static final long ZEROS = 0x3030303030303030L;
  private static final Pattern NUMBER_LIKE =
      Pattern.compile(
          "(?i)[\"'(\\[$+\\-\u2212 ]*\\.?\\d[\\da-fx.,;:/|_'\"+\\-\\s\u00A0\u202F]*[)\\]l%]?");
  private static final Pattern SEPARATED = Pattern.compile(".*[,;|\t].*|[\\d ]+");

  private IntegerParser() {}

  static long parseOne(String text) {
    byte[] bytes = text.strip().getBytes(UTF_8);
    long value = value(bytes, 0, bytes.length);
    if (value == INVALID) {
      throw new IllegalArgumentException(explain(text, false));
    }
    return value;
  }

  /// The usual case: digits and nothing else.
  static long plainDecimal(byte[] bytes, int start, int length) {
    long value = plainLong(bytes, start, length);
    return value >>> 32 == 0 ? value : INVALID;
  }

  /// Up to 18 digits, read eight at a time from padded bytes.
  static long plainLong(byte[] bytes, int start, int length) {
    if (length < 1 || length > 18) {
      return INVALID;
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
    return wrong == 0 ? value : INVALID;
  }

  private static long notDigits(long digits) {
    return ((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L;
  }

  private static long eightDigits(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  /// A decimal value of any length, or an IPv4 address.
  static long value(byte[] bytes, int start, int end) {
    long address = 0;
    long number = 0;
    int digits = 0;
    int dots = 0;
    boolean isOctet = false;
    for (int at = start; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        number = number * 10 + digit;
        digits++;
        // Some tools read an octet with a leading zero as octal, so it has no sure meaning.
        isOctet = number <= 255 && (digits == 1 || bytes[at - digits + 1] != '0');
        if (number >>> 32 != 0) {
          return INVALID;
        }
      } else if (bytes[at] == '.' && isOctet) {
        address = (address | number) << 8;
        number = 0;
        digits = 0;
        isOctet = false;
        dots++;
      } else {
        return INVALID;
      }
    }
    return (dots == 0 && digits > 0) || (dots == 3 && isOctet) ? address | number : INVALID;
  }

  /// As [#value], but also `17.0`, as data frames write a column with gaps. `17.000` may mean
  /// 17,000.
  static long valueOrWholeDecimal(byte[] bytes, int start, int end) {
    boolean pointZero =
        end - start > 2 && bytes[end - 1] == '0' && indexOf(bytes, '.', start, end) == end - 2;
    return value(bytes, start, pointZero ? end - 2 : end);
  }

  /// A CIDR range, as its first address times 64 plus its number of free bits.
  static long cidr(byte[] bytes, int start, int end) {
    int slash = indexOf(bytes, '/', start, end);
    if (slash == end || indexOf(bytes, '.', start, slash) == slash) {
      return INVALID;
    }
    long first = value(bytes, start, slash);
    long prefix = end - slash > 3 ? INVALID : value(bytes, slash + 1, end);
    if (first == INVALID
        || prefix == INVALID
        || prefix > 32
        || first % (1L << (32 - prefix)) != 0) {
      return INVALID;
    }
    return (first << 6) | (32 - prefix);
  }

  /// The first place of `wanted`, or `end`.
  static int indexOf(byte[] bytes, char wanted, int start, int end) {
    int at = start;
    while (at < end && bytes[at] != wanted) {
      at++;
    }
    return at;
  }

  /// Whether skipping this as a title could lose a value.
  static boolean looksLikeNumber(String text) {
    return NUMBER_LIKE.matcher(text).matches();
  }

  /// Why `text` is refused, and what to do.
  static String explain(String text, boolean mayHaveColumns) {
    var problem =
        Excerpt.quote(text)
            + " is not a whole number in 0..4294967295, an IPv4 address or a CIDR range.";
    if (text.matches("[\\d.]+\\.\\d+/\\d+")) {
      return problem
          + " A range has a prefix of 0 to 32, and starts at its first address, as 10.1.0.0/16 does.";
    }
    if (text.matches("(?i)[\\d.,]+e\\+?\\d+")) {
      return problem + " This notation may have lost digits: export the numbers in full.";
    }
    if (mayHaveColumns && SEPARATED.matcher(text).matches()) {
      return problem
          + " If the line holds several values, name the --separator; if it is a row of a table, pick"
          + " a --column; if it is one number, write it without thousands separators.";
    }
    return problem
        + " Correct or remove it. For keys that are text or larger numbers, use 'lines' (LineSets).";
  }
}
