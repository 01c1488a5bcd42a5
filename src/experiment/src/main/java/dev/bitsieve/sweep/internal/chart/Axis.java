package dev.bitsieve.sweep.internal.chart;

import dev.bitsieve.display.Charts;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.ChartType;
import dev.bitsieve.sweep.internal.trial.Measurement;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A parameter along which measurements are laid out, or by which they are told apart.
public enum Axis {
  K,
  SIZE,
  N,
  FILTER;

  public static Axis mostVaried(List<Measurement> rows) {
    return Stream.of(K, SIZE, N)
        .max(Comparator.comparingLong(axis -> axis.askedValues(rows)))
        .orElseThrow();
  }

  public static ChartType suitingChart(List<Measurement> rows) {
    if (FILTER.varies(rows) && !K.varies(rows) && !N.varies(rows)) {
      return ChartType.SPACE;
    }
    return switch (mostVaried(rows)) {
      case K -> ChartType.K;
      case N -> ChartType.N;
      default -> ChartType.M;
    };
  }

  /// The axes, other than `along`, on which the rows differ.
  static List<Axis> varied(List<Measurement> rows, Axis along) {
    return Stream.of(FILTER, K, SIZE, N)
        .filter(axis -> axis != along && axis.varies(rows))
        .toList();
  }

  /// What all the rows share, for a title, as in `classic, n = 100,000`.
  static String fixed(List<Measurement> rows) {
    return Stream.of(FILTER, K, SIZE, N)
        .filter(axis -> !axis.varies(rows))
        .flatMap(axis -> rows.stream().map(axis::label).filter(label -> !label.isEmpty()).limit(1))
        .collect(Collectors.joining(", "));
  }

  /// A chart's title: what it shows, and what was held fixed.
  static String titled(String subject, List<Measurement> rows) {
    return fixed(rows).isEmpty() ? subject : subject + ": " + fixed(rows);
  }

  /// Divides rows into groups, named by their values on these axes.
  static Map<String, List<Measurement>> groups(List<Measurement> rows, List<Axis> axes) {
    Function<Measurement, String> name =
        row ->
            axes.stream()
                .map(axis -> axis.label(row))
                .filter(label -> !label.isEmpty())
                .collect(Collectors.joining(", "));
    return rows.stream()
        .collect(
            Collectors.groupingBy(
                row -> name.apply(row).isEmpty() ? row.setting().name() : name.apply(row),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  /// Divides rows into named lines: those that differ only along this axis belong together.
  Map<String, List<Measurement>> lines(List<Measurement> rows) {
    var lines = groups(rows, varied(rows, this));
    lines.replaceAll(
        (_, line) -> line.stream().sorted(Comparator.comparingDouble(this::value)).toList());
    return lines;
  }

  /// A row's place. For a size it is the memory that the filter really takes.
  double value(Measurement row) {
    return switch (this) {
      case K -> row.setting().shape().k();
      case SIZE -> isRatio(row) ? row.bitsPerKey() : (double) row.bits();
      case N -> (double) row.setting().n();
      case FILTER -> 0;
    };
  }

  String subject() {
    return this == SIZE ? "memory" : name().toLowerCase(Locale.ROOT);
  }

  String title(Measurement row) {
    return switch (this) {
      case K -> "k, bits set by each key";
      case SIZE -> isRatio(row) ? "bits a key" : "bits of memory";
      case N -> "n, keys";
      case FILTER -> "filter";
    };
  }

  /// The value that was asked for, or nothing for a k that was not.
  public String label(Measurement row) {
    var setting = row.setting();
    var size = setting.size();
    return switch (this) {
      case K -> setting.askedK() == 0 ? "" : "k = " + setting.askedK();
      case SIZE ->
          size.rate() > 0
              ? "p = "
                  + BigDecimal.valueOf(size.rate())
                      .stripTrailingZeros()
                      .toString()
                      .toLowerCase(Locale.ROOT)
              : isRatio(row)
                  ? Charts.tick(size.bitsPerKey()) + " bits a key"
                  : "m = " + Quantities.count(size.m());
      case N -> "n = " + Quantities.count(setting.n());
      case FILTER -> setting.name();
    };
  }

  boolean varies(List<Measurement> rows) {
    return askedValues(rows) > 1;
  }

  long askedValues(List<Measurement> rows) {
    return rows.stream().map(this::label).filter(label -> !label.isEmpty()).distinct().count();
  }

  private static boolean isRatio(Measurement row) {
    return row.setting().size().bitsPerKey() > 0 || row.setting().size().rate() > 0;
  }
}
