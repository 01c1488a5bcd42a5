package dev.bitsieve.kernel;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import dev.bitsieve.job.Quantities;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/// A table's head and tail, with numbers that are exact or readable, in every locale.
final class TableDisplay {
  private static final int MAX_ROWS = 20;
  private static final int ROWS_AT_EACH_END = 6;
  private static final int MAX_COLUMNS = 30;
  private static final int MAX_CELL_CHARS = 200;
  private static final int GAP = -1;
  private static final Pattern IDS =
      Pattern.compile(
          "(?i:(^|[ _.-])id|^(key|value|bit|seed)|(^|[ _.-])(code|number|year|port|zip|phone))$|[a-z]I[dD]$");

  private final Table source;
  private final List<Column<?>> columns;
  private final List<Integer> rows;

  TableDisplay(Table source) {
    this.source = source;
    columns = source.columns().stream().limit(MAX_COLUMNS).toList();
    int count = source.rowCount();
    rows =
        count <= MAX_ROWS
            ? IntStream.range(0, count).boxed().toList()
            : IntStream.rangeClosed(0, 2 * ROWS_AT_EACH_END)
                .mapToObj(i ->
                    i < ROWS_AT_EACH_END
                        ? i
                        : i == ROWS_AT_EACH_END ? GAP : count - 1 - 2 * ROWS_AT_EACH_END + i)
                .toList();
  }

  DomContent html() {
    return div(
            table(
                    thead(
                        tr(
                            each(
                                columns,
                                column -> th(shorten(column.name())).withStyle(style(column))))),
                    tbody(
                        each(
                            rows,
                            row ->
                                tr(
                                    each(
                                        columns,
                                        column ->
                                            td(cell(column, row)).withStyle(style(column)))))))
                .withStyle("margin:0;table-layout:auto;border-collapse:collapse"),
            div(footer()).withStyle("font-size:0.85em;opacity:0.75"))
        .withStyle("overflow-x:auto");
  }

  String text() {
    var lines = Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    for (var column : columns) {
      var cells =
          Stream.concat(
                  Stream.of(shorten(column.name())), rows.stream().map(row -> cell(column, row)))
              .toList();
      int width = cells.stream().mapToInt(String::length).max().orElse(0);
      for (int i = 0; i < cells.size(); i++) {
        var padding = " ".repeat(width - cells.get(i).length());
        lines
            .get(i)
            .append(
                column instanceof NumericColumn ? padding + cells.get(i) : cells.get(i) + padding)
            .append("  ");
      }
    }
    return (lines.stream()
                .map(line -> line.toString().stripTrailing() + "\n")
                .collect(Collectors.joining())
            + footer())
        .stripTrailing();
  }

  private String footer() {
    return source.rowCount() > MAX_ROWS || source.columnCount() > MAX_COLUMNS
        ? Quantities.count(source.rowCount(), "row")
            + ", "
            + Quantities.count(source.columnCount(), "column")
        : "";
  }

  private static String style(Column<?> column) {
    return "padding:3px 6px;text-align:"
        + (column instanceof NumericColumn ? "right;white-space:nowrap" : "left");
  }

  private static String cell(Column<?> column, int row) {
    if (row == GAP) {
      return "...";
    }
    if (column.isMissing(row)) {
      return "";
    }
    return switch (column.get(row)) {
      case Double number -> decimal(number);
      case Float number -> decimal(number);
      case Number whole ->
          namesIds(column) ? whole.toString() : Quantities.count(whole.longValue());
      case Object other -> shorten(other.toString());
    };
  }

  /// An id is copied and searched for, so it gets no separators. Our own counts are all longs.
  private static boolean namesIds(Column<?> column) {
    return !(column instanceof LongColumn) || IDS.matcher(column.name()).find();
  }

  private static String decimal(double value) {
    double size = Math.abs(value);
    if (value % 1 == 0 && size < 1e15) {
      return Quantities.count((long) value);
    }
    return String.format(
        Locale.ROOT, size < 1e-4 || size >= 1e15 ? "%.2e" : size < 100 ? "%.4g" : "%,.2f", value);
  }

  static String shorten(String text) {
    return text.length() <= MAX_CELL_CHARS ? text : text.substring(0, MAX_CELL_CHARS) + "...";
  }
}
