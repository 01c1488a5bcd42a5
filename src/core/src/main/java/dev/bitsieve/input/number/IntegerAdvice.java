package dev.bitsieve.input.number;

import dev.bitsieve.input.format.Titles;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Excerpt;
import java.util.stream.IntStream;

/// Says why some text is no integer, and what to do.
final class IntegerAdvice {
  private static final int LONGEST_STUDIED = 200;

  private IntegerAdvice() {}

  static String explain(String line, boolean mayHaveColumns) {
    var text = line.substring(0, Math.min(line.length(), LONGEST_STUDIED));
    if (IntegerParser.isIpv6(text)) {
      return "%s is IPv6, which does not fit in 32 bits. To count such lines and go on, use %s."
          .formatted(Excerpt.quote(text), Caller.terms("--skip-ipv6", "skippingIpv6()"));
    }
    return Excerpt.quote(text)
        + " is not a whole number in 0..4294967295, an IPv4 address or a range. "
        + remedy(text, mayHaveColumns);
  }

  private static String remedy(String text, boolean mayHaveColumns) {
    if (text.matches("[\\d.]+\\.\\d+/\\d+")) {
      return "A range has a prefix of 0 to 32, and starts at its first address, as 10.1.0.0/16 does.";
    }
    if (text.matches("[\\d.]+ ?- ?[\\d.]+")) {
      return "A range goes from a number up to a number, or from an address up to an address, with no leading zeros.";
    }
    if (text.matches("(?i)[\\d.,]+e\\+?\\d+")) {
      return "This notation may have lost digits: export the numbers in full.";
    }
    boolean hasCells = text.matches("(?s).*[,;|\t].*");
    if (mayHaveColumns && Titles.holdsAddress(text) && (hasCells || text.contains(" "))) {
      return hasCells ? pickColumn(text) : pickField(text);
    }
    if (mayHaveColumns && (hasCells || text.matches("\\d+( +\\d+)+"))) {
      return "If the line holds several values, %s; if it is a row of a table, pick %s; if it is one number, write it without thousands separators."
          .formatted(
              Caller.terms("name the --separator", "use Integers.of(lines, separator)"),
              hasCells
                  ? Caller.terms("a --column", "a column(name)")
                  : Caller.terms("a --field", "a field(number)"));
    }
    return "Correct or remove it. For keys that are text or larger numbers, use %s."
        .formatted(Caller.terms("'lines' in place of 'ints'", "LineSets"));
  }

  /// For a line on which an address stands beside something else.
  static String pickColumn(String text) {
    return "Pick the column of addresses, with "
        + Caller.terms("--column %d", "column(CsvColumn.numbered(%d, false))")
            .formatted(placeOfAddress(text, "[,;|\t]"))
        + ".";
  }

  static String pickField(String text) {
    return "Pick the field of addresses, with "
        + Caller.terms("--field %d", "field(%d)").formatted(placeOfAddress(text, "[ \t]+"))
        + ".";
  }

  private static int placeOfAddress(String text, String separators) {
    var cells = text.split(separators, -1);
    return IntStream.range(0, cells.length)
            .filter(i -> Titles.holdsAddress(cells[i]))
            .findFirst()
            .orElse(0)
        + 1;
  }
}
