package dev.bitsieve.sweep.internal.chart;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import dev.bitsieve.sweep.internal.trial.Measurement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.lines.SeriesLines;

/// Charts that compare filters: what each pays, in space and in time, for a rate.
public final class TradeOffCharts {
  private TradeOffCharts() {}

  public static XYChart space(List<Measurement> rows) {
    var chart =
        Charts.xy(Axis.titled("Space against rate", rows), "bits a key", RateCharts.RATE_TITLE);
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
    var scale = RateCharts.withRateScale(chart, rows).getStyler();
    double[] ends = {Math.min(Math.nextDown(1.0), scale.getYAxisMax()), scale.getYAxisMin()};
    Charts.line(
            chart,
            "lower bound",
            DoubleStream.of(ends).map(BloomTheory::lowerBoundBitsPerKey).toArray(),
            ends,
            0)
        .setLineColor(Palette.FAINT_INK)
        .setLineStyle(SeriesLines.DASH_DASH);
    chart.getStyler().setXAxisMin(0.0);
    return chart;
  }

  public static XYChart speed(List<Measurement> rows) {
    var chart =
        Charts.xy(
            Axis.titled("Speed against rate", rows),
            "false positive rate",
            "nanoseconds a lookup of an absent key");
    int index = 0;
    for (var filter : byFilter(rows).entrySet()) {
      var points = filter.getValue();
      points.forEach(row ->
          Charts.tip(
              chart,
              Math.max(1e-300, row.credibleRate()),
              row.lookupNanos(),
              RateCharts.describe(row)));
      Charts.points(
          chart,
          filter.getKey(),
          RateCharts.values(points, row -> Math.max(1e-300, row.credibleRate())),
          RateCharts.values(points, Measurement::lookupNanos),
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
      best.computeIfAbsent(row.setting().name(), _ -> new TreeMap<>())
          .merge(row.bitsPerKey(), row, (a, b) -> a.theory() <= b.theory() ? a : b);
    }
    var lines = new LinkedHashMap<String, List<Measurement>>();
    best.forEach((name, bySize) -> lines.put(name, List.copyOf(bySize.values())));
    return lines;
  }
}
