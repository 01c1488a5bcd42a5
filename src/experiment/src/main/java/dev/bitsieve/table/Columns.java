package dev.bitsieve.table;

import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import java.util.stream.IntStream;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.ShortColumn;
import tech.tablesaw.columns.Column;

/// Turns a Tablesaw column into an input. Missing cells are skipped.
public final class Columns {
  private Columns() {}

  /// For a bitmap: whole numbers in 0..2^32-1, or text that holds such numbers or IPv4 addresses.
  public static Integers integers(Column<?> column) {
    return Integers.of(
        present(column).mapToLong(row -> unsigned(column, row)).toArray(),
        column.name(),
        column.countMissing());
  }

  /// For a filter: integer keys from a column of whole numbers, doubles from one of doubles or
  /// floats, and text from any other.
  public static Keys keys(Column<?> column) {
    if (!(column instanceof NumericColumn<?> numbers)) {
      return Keys.of(present(column).mapToObj(column::getString).toList());
    }
    return isWhole(column)
        ? Keys.of(
            present(column).mapToLong(row -> ((Number) column.get(row)).longValue()).toArray())
        : Keys.of(present(column).mapToDouble(numbers::getDouble).toArray());
  }

  /// For line sets: each cell as text, with no display format applied.
  public static Lines lines(Column<?> column) {
    return Lines.of(
        present(column).mapToObj(row -> String.valueOf(column.get(row))).toList(),
        column.name(),
        column.countMissing());
  }

  private static IntStream present(Column<?> column) {
    return IntStream.range(0, column.size()).filter(row -> !column.isMissing(row));
  }

  private static boolean isWhole(Column<?> column) {
    return column instanceof LongColumn
        || column instanceof IntColumn
        || column instanceof ShortColumn;
  }

  private static long unsigned(Column<?> column, int row) {
    try {
      return switch (column.get(row)) {
        case Double number when number % 1 == 0 -> Integers.checked(number.longValue());
        case Number number when isWhole(column) -> Integers.checked(number.longValue());
        case Object other -> Integers.parse(other.toString());
      };
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Column " + column.name() + ", row " + row + ": " + e.getMessage(), e);
    }
  }
}
