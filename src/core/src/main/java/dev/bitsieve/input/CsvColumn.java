package dev.bitsieve.input;

import dev.bitsieve.job.Excerpt;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The column of a table that holds the keys, or the several columns that make one key.
///
/// @param names the headings, or none if columns are given by number
/// @param numbers the places from 1, or none if columns are given by name
/// @param hasHeader unknown only for a number that was given with no word on it
/// @param separator if it is not to be found from the file
public record CsvColumn(
    List<String> names,
    List<Integer> numbers,
    @Nullable Boolean hasHeader,
    @Nullable Character separator)
    implements Serializable {
  public CsvColumn {
    if (names.isEmpty() == numbers.isEmpty() || names.stream().anyMatch(String::isBlank)) {
      throw new IllegalArgumentException("A column's name cannot be empty. Give its number.");
    }
    for (int number : numbers) {
      if (number < 1) {
        throw new IllegalArgumentException("Columns count from 1, so there is no " + number + ".");
      }
    }
    if (separator != null) {
      checkSeparator(separator);
    }
    names = names.stream().map(String::strip).toList();
    numbers = List.copyOf(numbers);
  }

  /// The columns under these headings, in any letter case. One name such as `a,b` stands for two
  /// columns, unless a column has that very name.
  public static CsvColumn named(String... names) {
    return new CsvColumn(List.of(names), List.of(), true, null);
  }

  /// The column at this place, counted from 1.
  public static CsvColumn numbered(int number, boolean hasHeader) {
    return new CsvColumn(List.of(), List.of(number), hasHeader, null);
  }

  /// A column as a user writes it: a name, or numbers with commas between them.
  public static CsvColumn parse(String nameOrNumbers, @Nullable Boolean hasHeader) {
    var words = List.of(nameOrNumbers.split(",", -1));
    if (words.stream().allMatch(word -> word.matches("\\d{1,9}"))) {
      return new CsvColumn(
          List.of(), words.stream().map(Integer::valueOf).toList(), hasHeader, null);
    }
    if (Boolean.FALSE.equals(hasHeader)) {
      throw new IllegalArgumentException(
          "With --no-header there are no names, so give the --column as a number.");
    }
    return named(nameOrNumbers);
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
    return checkSeparator(text.charAt(0));
  }

  private static char checkSeparator(char separator) {
    if (separator > 127 || "\"\r\n".indexOf(separator) >= 0) {
      throw new IllegalArgumentException(
          Excerpt.quote(String.valueOf(separator))
              + " cannot separate columns. Use an ASCII character other than a quote or line end.");
    }
    return separator;
  }

  /// Fixes the separator, which is otherwise whichever of comma, tab, semicolon and bar fits.
  public CsvColumn separatedBy(char separator) {
    return new CsvColumn(names, numbers, hasHeader, separator);
  }

  /// The names, and then what they are if commas divide them.
  public List<List<String>> spellings() {
    var divided =
        names.size() == 1
            ? Arrays.stream(names.getFirst().split(",", -1)).map(String::strip).toList()
            : names;
    return divided.equals(names) || divided.contains("") ? List.of(names) : List.of(names, divided);
  }

  @Override
  public String toString() {
    return "column "
        + Stream.concat(names.stream(), numbers.stream().map(String::valueOf))
            .collect(Collectors.joining(","));
  }
}
