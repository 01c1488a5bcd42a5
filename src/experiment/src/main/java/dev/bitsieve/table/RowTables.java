package dev.bitsieve.table;

import dev.bitsieve.job.Job;
import dev.bitsieve.sets.Kept;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/// Whole rows as a table. A column holds numbers only if that loses nothing: `007`, `NA` and an id
/// of 20 digits stay text.
final class RowTables {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]{0,18})(\\.[0-9]{1,14})?");
  private static final int DOUBLE_DIGITS = 15;

  private RowTables() {}

  /// The cells of the first row.
  static int width(Kept.Rows rows) {
    return rows.cells().get().findFirst().map(List::size).orElse(0);
  }

  static Table of(Kept.Rows rows) {
    var columns = new ArrayList<List<String>>();
    int count = 0;
    for (var each = rows.cells().get().iterator(); each.hasNext(); count++) {
      Job.checkStop();
      var row = each.next();
      while (columns.size() < row.size()) {
        columns.add(new ArrayList<>(Collections.nCopies(count, "")));
      }
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).add(i < row.size() ? row.get(i) : "");
      }
    }
    var table = Table.create();
    for (var cells : columns) {
      var heading = rows.hasHeader() ? cells.removeFirst().strip() : "";
      var unnamed = rows.isTable() ? "column" + (table.columnCount() + 1) : "row";
      table.addColumns(column(freeName(table, heading.isEmpty() ? unnamed : heading), cells));
    }
    return table;
  }

  /// Tablesaw refuses two columns of one name.
  static String freeName(Table table, String name) {
    return table.containsColumn(name) ? freeName(table, name + "_") : name;
  }

  private static Column<?> column(String name, List<String> cells) {
    var present = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    if (present.isEmpty() || !present.stream().allMatch(NUMBER.asMatchPredicate())) {
      return StringColumn.create(name, cells);
    }
    Column<?> numbers;
    if (present.stream()
        .map(BigDecimal::new)
        .allMatch(n -> n.scale() == 0 && n.abs().unscaledValue().bitLength() < Long.SIZE)) {
      var longs = LongColumn.create(name);
      cells.forEach(cell -> longs.append(cell.isEmpty() ? null : Long.valueOf(cell)));
      numbers = longs;
    } else if (present.stream()
        .map(BigDecimal::new)
        .allMatch(n -> n.precision() <= DOUBLE_DIGITS)) {
      numbers =
          DoubleColumn.create(
              name,
              cells.stream()
                  .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell)));
    } else {
      numbers = StringColumn.create(name, cells);
    }
    return numbers;
  }
}
