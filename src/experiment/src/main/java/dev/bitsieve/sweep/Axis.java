package dev.bitsieve.sweep;

import dev.bitsieve.display.Charts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A parameter along which measurements are laid out, or by which they are told apart.
enum Axis {
  K,
  SIZE,
  N;

  static Axis mostVaried(List<Measurement> rows) {
    return Stream.of(values())
        .max(Comparator.comparingLong(axis -> axis.askedValues(rows)))
        .orElseThrow();
  }

  /// Divides rows into named lines: those that differ only along `along` belong together.
  static Map<String, List<Measurement>> lines(List<Measurement> rows, Axis along) {
    var others =
        Stream.of(values()).filter(axis -> axis != along && axis.askedValues(rows) > 1).toList();
    boolean nameFilters =
        others.isEmpty()
            || rows.stream().map(row -> row.setting().filterName()).distinct().count() > 1;
    Function<Measurement, String> name =
        row ->
            Stream.concat(
                    Stream.of(row.setting().filterName()).filter(_ -> nameFilters),
                    others.stream()
                        .filter(axis -> axis.asked(row) > 0)
                        .map(axis -> axis.label(row)))
                .collect(Collectors.joining(", "));
    var lines =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    name, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)));
    lines.values().forEach(line -> line.sort(Comparator.comparingDouble(along::value)));
    return new LinkedHashMap<>(lines);
  }

  double value(Measurement row) {
    return this == K ? row.setting().shape().k() : asked(row);
  }

  String title(Measurement row) {
    return switch (this) {
      case K -> "k, bits set by each key";
      case SIZE -> isRatio(row) ? "m/n, bits a key" : "m, bits";
      case N -> "n, keys";
    };
  }

  private String label(Measurement row) {
    var number = Charts.tick(asked(row));
    return switch (this) {
      case K -> "k = " + number;
      case SIZE -> isRatio(row) ? number + " bits a key" : "m = " + number;
      case N -> "n = " + number;
    };
  }

  private double asked(Measurement row) {
    return switch (this) {
      case K -> row.setting().askedK();
      case SIZE -> isRatio(row) ? row.setting().askedBitsPerKey() : (double) row.setting().askedM();
      case N -> (double) row.setting().n();
    };
  }

  private long askedValues(List<Measurement> rows) {
    return rows.stream().mapToDouble(this::asked).filter(value -> value > 0).distinct().count();
  }

  private static boolean isRatio(Measurement row) {
    return row.setting().askedBitsPerKey() > 0;
  }
}
