package dev.bitsieve.sweep;

import dev.bitsieve.job.Quantities;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvWriteOptions;

/// Makes the columns of a table from its rows.
record Tabulation<T>(List<T> rows) {
  StringColumn text(String name, Function<T, String> value) {
    return StringColumn.create(name, rows.stream().map(value));
  }

  LongColumn longs(String name, ToLongFunction<T> value) {
    return LongColumn.create(name, rows.stream().mapToLong(value));
  }

  DoubleColumn doubles(String name, ToDoubleFunction<T> value) {
    return DoubleColumn.create(name, rows.stream().mapToDouble(value));
  }

  /// To three digits, for a figure of which no more are known.
  DoubleColumn rounded(String name, ToDoubleFunction<T> value) {
    return doubles(name, row -> Double.parseDouble(Quantities.digits(value.applyAsDouble(row))));
  }

  static String text(Table table, char separator) {
    var text = new StringWriter();
    table.write().csv(CsvWriteOptions.builder(text).separator(separator).build());
    return text.toString();
  }
}
