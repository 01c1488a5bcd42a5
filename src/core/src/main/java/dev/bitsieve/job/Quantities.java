package dev.bitsieve.job;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/// Reads and writes counts, sizes, rates and times, the same way in every locale.
public final class Quantities {
  private static final Pattern SIZE =
      Pattern.compile("(?i)([0-9.]+(?:e\\+?[0-9]{1,2})?)(?:([kmgt])(i?))?b?");
  private static final String PREFIXES = "KMGTPE";
  private static final int MAX_DIGITS = 400;

  private Quantities() {}

  /// Reads `0.01`, `1e-2` or `1%`. Anything else is a `NumberFormatException`.
  public static BigDecimal parseNumber(String text) {
    return text.endsWith("%")
        ? decimal(text.substring(0, text.length() - 1)).scaleByPowerOfTen(-2)
        : decimal(text);
  }

  /// Arithmetic on a number such as 1e999999999 would never end.
  private static BigDecimal decimal(String text) {
    var number = text.length() > MAX_DIGITS ? null : new BigDecimal(text);
    if (number == null || Math.abs((long) number.scale()) > MAX_DIGITS) {
      throw new NumberFormatException(Excerpt.quote(text) + " is out of range");
    }
    return number;
  }

  /// Reads a whole number such as `4000`, `4e9` or `4_000_000_000`.
  public static long parseCount(String text) {
    try {
      return decimal(text.strip().replace("_", "")).longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException(
          Excerpt.quote(text)
              + " is not a whole number below 2^63. Write it like 4000, 4e9 or 4_000_000_000.",
          e);
    }
  }

  /// Reads a size in bytes: `1G` is 10^9 and `1Gi` is 2^30.
  public static long parseBytes(String text) {
    var problem =
        Excerpt.quote(text) + " is not a size. Write it like 512M, 1G (10^9 bytes) or 1Gi (2^30).";
    var size = SIZE.matcher(text.replace("_", "").replace(" ", ""));
    if (!size.matches()) {
      throw new IllegalArgumentException(problem);
    }
    var prefix = size.group(2);
    int power = prefix == null ? 0 : PREFIXES.indexOf(prefix.toUpperCase(Locale.ROOT)) + 1;
    var unit = BigDecimal.valueOf("i".equalsIgnoreCase(size.group(3)) ? 1024 : 1000).pow(power);
    try {
      return decimal(size.group(1)).multiply(unit).toBigInteger().longValueExact();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  /// Reads a count of bits, or a size in bytes that ends in a capital B, such as `256MiB`. A bare
  /// `M` or `Mb` could mean either, and is refused.
  public static long parseBits(String text) {
    if (text.matches(".*[a-zA-Z]") && !text.endsWith("B")) {
      throw new IllegalArgumentException(
          Excerpt.quote(text)
              + " could be bits or bytes. Write bits like 8e6, and bytes like 1MB or 256MiB.");
    }
    return text.endsWith("B") ? bitsIn(parseBytes(text)) : parseCount(text);
  }

  /// Eight times `bytes`, or the most that a long holds.
  public static long bitsIn(long bytes) {
    return Math.min(bytes, Long.MAX_VALUE / 8) * 8;
  }

  /// `4,294,967,296`.
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /// `1 line`, `2,000 lines`, for nouns whose plural adds an s.
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /// `512 MiB` where the size is a round binary one, and otherwise three digits, as in `1.25 GB`.
  public static String bytes(long bytes) {
    int power = Math.min(Long.numberOfTrailingZeros(bytes) / 10, PREFIXES.length());
    if (bytes > 0 && power > 0 && bytes >> (10 * power) < 1024 && bytes % 1000 != 0) {
      return (bytes >> (10 * power)) + " " + PREFIXES.charAt(power - 1) + "iB";
    }
    double scaled = (double) bytes;
    int prefix = -1;
    for (; scaled >= 999.5; prefix++) {
      scaled /= 1000;
    }
    return prefix < 0 ? count(bytes, "byte") : digits(scaled) + " " + PREFIXES.charAt(prefix) + "B";
  }

  /// `0.82%`, or `3.10e-09` for a rate too small to read as a percentage. Only 0 and 1 themselves
  /// read as none and all.
  public static String rate(double rate) {
    if (rate > 0 && rate < 1e-4) {
      return rate < 1e-300 ? "below 1e-300" : String.format(Locale.ROOT, "%.2e", rate);
    }
    if (rate > 0.999 && rate < 1) {
      var rest = new BigDecimal(100 * (1 - rate), new MathContext(1));
      return BigDecimal.valueOf(100).subtract(rest).toPlainString() + "%";
    }
    return digits(100 * rate) + "%";
  }

  /// `12 ms`, `3.4 s`, `5 min 20 s` or `2 h 5 min`.
  public static String duration(Duration time) {
    if (time.toSeconds() < 1) {
      return digits((double) time.toNanos() / 1e6) + " ms";
    }
    if (time.toMinutes() < 1) {
      return digits((double) time.toMillis() / 1e3) + " s";
    }
    return time.toHours() < 1
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : count(time.toHours()) + " h " + time.toMinutesPart() + " min";
  }

  /// Three significant digits, with no exponent and no trailing zeros.
  public static String digits(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
