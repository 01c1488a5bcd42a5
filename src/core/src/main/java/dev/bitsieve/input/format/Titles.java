package dev.bitsieve.input.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.Caller;
import java.util.regex.Pattern;

/// Tells the lines that cannot be data from those that may be.
public final class Titles {
  /// The most titles above a list.
  public static final int MOST = 5;

  private static final Pattern VALUE =
      Pattern.compile(
          "(?i)[\"'(\\[$+\\-\u2212 \u00A0]*+\\.?\\d[\\da-fx.,;:/|_'\"+\\-\\s\u00A0\u202F]*+[)\\]l%]?");
  private static final Pattern STARTS_WITH_VALUE = Pattern.compile("[^\\p{L}\\p{N}]*+\\p{N}");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)\\d\\.\\d{1,3}\\.\\d{1,3}\\.\\d|[\\da-f]::|::[\\da-f]|(?::[\\da-f]{1,4}){7}");

  private Titles() {}

  public static boolean isComment(String line) {
    return line.startsWith("#") || line.startsWith(";");
  }

  /// Whether a cell is a number, a date or an address, however it is written.
  public static boolean isValue(String cell) {
    return VALUE.matcher(cell).matches();
  }

  public static boolean startsWithValue(String line) {
    return STARTS_WITH_VALUE.matcher(line).lookingAt();
  }

  public static boolean holdsAddress(String line) {
    return ADDRESS.matcher(line).find();
  }

  /// A line of a file's head as text, with no mark or ending.
  public static String text(byte[] line) {
    return new String(line, UTF_8).replace("\uFEFF", "").replace("\r", "").replace("\n", "");
  }

  /// The option that skips so many lines, in the caller's terms.
  public static String skipping(long lines) {
    return Caller.terms("--skip " + lines, "skip(" + lines + ")");
  }
}
