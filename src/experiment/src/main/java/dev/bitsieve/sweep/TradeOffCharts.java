package dev.bitsieve.sweep;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.lines.SeriesLines;

/// Charts that compare filters: what each pays, in space and in time, for a rate.
final class TradeOffCharts {
  private TradeOffCharts() {}

  static XYChart space(List<Measurement> rows) {
    var chart =
        Charts.xy(
            "Space against rate: measured (points) and theory (lines)",
            "bits a key",
            "false positive rate");
    int index = 0;
    for (var filter : byFilter(rows).entrySet()) {
      var points = filter.getValue();
      Charts.line(
              chart,
              filter.getKey() + " theory",
              RateCharts.values(points, Measurement::bitsPerKey),
              RateCharts.values(points, TradeOffCharts::rate),
              index)
          .setShowInLegend(false);
      RateCharts.plot(chart, filter.getKey(), points, Measurement::bitsPerKey, _ -> 1, index++);
    }
    var rates = rows.stream().mapToDouble(TradeOffCharts::rate).summaryStatistics();
    double[] ends = {rates.getMax(), rates.getMin()};
    Charts.line(
            chart,
            "lower bound",
            DoubleStream.of(ends).map(BloomTheory::lowerBoundBitsPerKey).toArray(),
            ends,
            0)
        .setLineColor(Palette.FAINT_INK)
        .setLineStyle(SeriesLines.DASH_DASH);
    chart.getStyler().setYAxisLogarithmic(true).setXAxisMin(0.0);
    return chart;
  }

  static XYChart speed(List<Measurement> rows, ToDoubleFunction<Measurement> lookupNanos) {
    var chart =
        Charts.xy(
            "Speed against rate, for absent keys",
            "false positive rate in theory",
            "nanoseconds a lookup");
    int index = 0;
    for (var filter : byFilter(rows).entrySet()) {
      var points = filter.getValue();
      RateCharts.values(
          points, lookupNanos); // a dry run: the Vector API is very slow until compiled
      Charts.points(
          chart,
          filter.getKey(),
          RateCharts.values(points, TradeOffCharts::rate),
          RateCharts.values(points, lookupNanos),
          index++);
    }
    chart.getStyler().setXAxisLogarithmic(true).setYAxisMin(0.0);
    return chart;
  }

  private static double rate(Measurement row) {
    return Math.clamp(row.theory(), 1e-300, Math.nextDown(1.0));
  }

  /// For each filter and size, only the setting with the lowest rate.
  private static Map<String, List<Measurement>> byFilter(List<Measurement> rows) {
    var best = new LinkedHashMap<String, TreeMap<Double, Measurement>>();
    for (var row : rows) {
      best.computeIfAbsent(row.setting().filterName(), _ -> new TreeMap<>())
          .merge(row.bitsPerKey(), row, (a, b) -> a.theory() <= b.theory() ? a : b);
    }
    var lines = new LinkedHashMap<String, List<Measurement>>();
    best.forEach((name, bySize) -> lines.put(name, List.copyOf(bySize.values())));
    return lines;
  }
}
