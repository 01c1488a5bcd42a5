package dev.bitsieve.input;

import dev.bitsieve.job.Excerpt;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// One column of a CSV or TSV file.
public final class CsvColumn implements Serializable {
  final @Nullable String name;
  final int number;
  final boolean hasHeader;
  final @Nullable Character separator;

  private CsvColumn(
      @Nullable String name, int number, boolean hasHeader, @Nullable Character separator) {
    this.name = name;
    this.number = number;
    this.hasHeader = hasHeader;
    this.separator = separator;
  }

  /// The column under this heading, in any letter case.
  public static CsvColumn named(String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("A column's name cannot be empty. Give its number.");
    }
    return new CsvColumn(name.strip(), 0, true, null);
  }

  /// The column at this place, counted from 1.
  public static CsvColumn numbered(int number, boolean hasHeader) {
    if (number < 1) {
      throw new IllegalArgumentException("Columns count from 1, so there is no " + number + ".");
    }
    return new CsvColumn(null, number, hasHeader, null);
  }

  /// A column as a user writes it: a name, or a number if `hasHeader` says whether there is one.
  public static CsvColumn parse(String nameOrNumber, @Nullable Boolean hasHeader) {
    boolean isNumber = nameOrNumber.matches("\\d{1,9}");
    if (isNumber && hasHeader == null) {
      throw new IllegalArgumentException(
          "--column "
              + nameOrNumber
              + " needs --header or --no-header, to say whether the first row is data.");
    }
    if (!isNumber && Boolean.FALSE.equals(hasHeader)) {
      throw new IllegalArgumentException(
          "With --no-header there are no names, so give the --column as a number.");
    }
    return isNumber
        ? numbered(Integer.parseInt(nameOrNumber), Boolean.TRUE.equals(hasHeader))
        : named(nameOrNumber);
  }

  /// A separator as a user writes it: one character, or `tab`.
  public static char parseSeparator(String text) {
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (text.length() != 1) {
      throw new IllegalArgumentException(
          "--separator takes one character, or 'tab', not '" + text + "'.");
    }
    return text.charAt(0);
  }

  /// Fixes the separator, which is otherwise whichever of comma, tab, semicolon and bar fits.
  public CsvColumn separatedBy(char separator) {
    if (separator > 127 || "\"\r\n".indexOf(separator) >= 0) {
      throw new IllegalArgumentException(
          Excerpt.quote(String.valueOf(separator))
              + " cannot separate columns. Use an ASCII character other than a quote or line end.");
    }
    return new CsvColumn(name, number, hasHeader, separator);
  }

  @Override
  public String toString() {
    return "column " + (name == null ? number : name);
  }
}
