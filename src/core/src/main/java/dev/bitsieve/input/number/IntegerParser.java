package dev.bitsieve.input.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.block.Scan;
import java.net.Inet6Address;
import java.util.Arrays;

/// Reads decimal values, IPv4 addresses and ranges from bytes, with no object per value.
public final class IntegerParser {
  /// What the parsing methods return for text that is no value or range.
  static final long INVALID = -1;

  private IntegerParser() {}

  /// A decimal value or an address.
  public static long parseOne(String text) {
    byte[] bytes = text.strip().getBytes(UTF_8);
    long value = value(bytes, 0, bytes.length);
    if (value == INVALID) {
      throw new IllegalArgumentException(IntegerAdvice.explain(text, false));
    }
    return value;
  }

  /// A value or a range, as its first value and the one past its last.
  public static long[] parseRange(String text) {
    byte[] bytes = text.strip().getBytes(UTF_8);
    long range = range(Arrays.copyOf(bytes, bytes.length + LineBlock.PADDING), 0, bytes.length);
    long first = range == INVALID ? parseOne(text) : first(range);
    return new long[] {first, (range == INVALID ? first : last(range)) + 1};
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
        end - start > 2 && bytes[end - 1] == '0' && Scan.indexOf(bytes, '.', start, end) == end - 2;
    return value(bytes, start, pointZero ? end - 2 : end);
  }

  /// Whether a value or range that has been parsed is written as an address.
  static boolean isAddress(byte[] bytes, int start, int end) {
    return Scan.indexOf(bytes, '.', start, end) < end - 2;
  }

  /// A CIDR range or `first-last`, with its first value in the high half, and in the low how many
  /// more follow.
  static long range(byte[] bytes, int start, int end) {
    int slash = Scan.indexOf(bytes, '/', start, end);
    return slash < end ? cidr(bytes, start, slash, end) : span(bytes, start, end);
  }

  static long first(long range) {
    return range >>> 32;
  }

  static long last(long range) {
    return first(range) + (range & 0xFFFFFFFFL);
  }

  private static long cidr(byte[] bytes, int start, int slash, int end) {
    long first = isAddress(bytes, start, slash) ? value(bytes, start, slash) : INVALID;
    long prefix = end - slash > 3 ? INVALID : value(bytes, slash + 1, end);
    if (first == INVALID
        || prefix == INVALID
        || prefix > 32
        || first % (1L << (32 - prefix)) != 0) {
      return INVALID;
    }
    return first << 32 | ((1L << (32 - prefix)) - 1);
  }

  /// Both ends are addresses, or both are numbers. A leading zero is the sign of a date or a code.
  private static long span(byte[] bytes, int start, int end) {
    int dash = Scan.indexOf(bytes, '-', start, end);
    if (dash == end) {
      return INVALID;
    }
    int firstEnd = Scan.beforeBlanks(bytes, start, dash);
    int lastStart = Scan.afterBlanks(bytes, dash + 1, end);
    long first = value(bytes, start, firstEnd);
    long last = value(bytes, lastStart, end);
    boolean ofAddresses = isAddress(bytes, start, firstEnd);
    boolean padded = (bytes[start] == '0' && first > 0) || (bytes[lastStart] == '0' && last > 0);
    if (first == INVALID
        || last < first
        || ofAddresses != isAddress(bytes, lastStart, end)
        || (padded && !ofAddresses)) {
      return INVALID;
    }
    return first << 32 | (last - first);
  }

  /// Whether text is an IPv6 address, a prefix or a range of them. No name is ever looked up.
  static boolean isIpv6(String text) {
    try {
      for (var address : text.replaceFirst("/\\d{1,3}$", "").split("\\s*-\\s*", 2)) {
        var _ = Inet6Address.ofLiteral(address.replaceFirst("%.*", ""));
      }
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
