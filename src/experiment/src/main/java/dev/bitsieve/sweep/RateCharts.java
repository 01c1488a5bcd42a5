package dev.bitsieve.sweep;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/// Charts of measured rates along one parameter.
final class RateCharts {
  private static final int MAX_LEGEND_LINES = 12;

  private RateCharts() {}

  static XYChart rate(List<Measurement> rows, Axis axis) {
    var chart =
        start(
            "Measured rate (points, 95% intervals) and theory (lines)",
            "false positive rate", rows, axis);
    var marks = new ArrayList<double[]>();
    int index = 0;
    for (var line : Axis.lines(rows, axis).entrySet()) {
      var points = line.getValue();
      Charts.line(
              chart,
              line.getKey() + " theory",
              values(points, axis::value),
              values(points, row -> Math.max(1e-300, row.theory())),
              index)
          .setShowInLegend(false);
      plot(chart, line.getKey(), points, axis::value, _ -> 1, index++);
      mark(points, axis).ifPresent(marks::add);
    }
    if (!marks.isEmpty()) {
      var series =
          Charts.points(
              chart,
              axis == Axis.K ? "best k" : "capacity",
              values(marks, at -> at[0]),
              values(marks, at -> at[1]),
              0);
      series.setMarker(new Ring()).setMarkerColor(Palette.INK);
    }
    double lowest =
        rows.stream()
            .mapToDouble(
                row ->
                    Math.min(
                        Math.max(1e-300, row.theory()),
                        row.falsePositives() > 0 ? row.interval().low() : 1))
            .min()
            .orElseThrow();
    double highest =
        rows.stream()
            .mapToDouble(row -> Math.max(row.theory(), row.interval().high()))
            .max()
            .orElseThrow();
    chart
        .getStyler()
        .setYAxisLogarithmic(true)
        .setYAxisMin(decade(lowest, Math::floor))
        .setYAxisMax(Math.max(10 * decade(lowest, Math::floor), decade(highest, Math::ceil)));
    return chart;
  }

  static XYChart ratio(List<Measurement> rows, Axis axis) {
    var chart =
        start("Measured rate over theory, with 95% intervals", "measured / theory", rows, axis);
    var range = rows.stream().mapToDouble(axis::value).summaryStatistics();
    Charts.line(
            chart, "theory", new double[] {range.getMin(), range.getMax()}, new double[] {1, 1}, 0)
        .setLineColor(Palette.FAINT_INK);
    ToDoubleFunction<Measurement> theory = row -> Math.max(1e-300, row.theory());
    int index = 0;
    for (var line : Axis.lines(rows, axis).entrySet()) {
      plot(chart, line.getKey(), line.getValue(), axis::value, theory, index++);
    }
    chart
        .getStyler()
        .setYAxisLogarithmic(
            rows.stream().anyMatch(row -> row.interval().high() > 10 * theory.applyAsDouble(row)));
    return chart;
  }

  private static XYChart start(String title, String yTitle, List<Measurement> rows, Axis axis) {
    var chart = Charts.xy(title, axis.title(rows.getFirst()), yTitle);
    var range = rows.stream().mapToDouble(axis::value).summaryStatistics();
    chart.getStyler().setXAxisLogarithmic(axis != Axis.K && range.getMax() >= 50 * range.getMin());
    if (axis == Axis.K) {
      chart
          .getStyler()
          .setXAxisTickLabelsFormattingFunction(k -> k % 1 == 0 ? Charts.tick(k) : " ");
    }
    return chart;
  }

  /// XChart's own error bars are symmetric, and fail on a log axis, so each interval is a short
  /// line.
  static void plot(
      XYChart chart,
      String name,
      List<Measurement> rows,
      ToDoubleFunction<Measurement> x,
      ToDoubleFunction<Measurement> unit,
      int index) {
    var found = rows.stream().filter(row -> row.falsePositives() > 0).toList();
    var none = rows.stream().filter(row -> row.falsePositives() == 0).toList();
    for (var row : found) {
      double at = x.applyAsDouble(row);
      double[] bounds = {
        row.interval().low() / unit.applyAsDouble(row),
        row.interval().high() / unit.applyAsDouble(row)
      };
      Charts.line(
              chart,
              "interval " + chart.getSeriesCollection().size(),
              new double[] {at, at},
              bounds,
              index)
          .setLineStyle(SeriesLines.SOLID)
          .setLineWidth(1.1f)
          .setShowInLegend(false);
    }
    if (!found.isEmpty()) {
      Charts.points(
              chart,
              name,
              values(found, x),
              values(found, row -> row.measured() / unit.applyAsDouble(row)),
              index)
          .setShowInLegend(index < MAX_LEGEND_LINES);
    }
    if (!none.isEmpty()) {
      Charts.points(
              chart,
              name + ": upper bound",
              values(none, x),
              values(none, row -> row.interval().high() / unit.applyAsDouble(row)),
              index)
          .setMarker(SeriesMarkers.TRIANGLE_DOWN)
          .setShowInLegend(index < MAX_LEGEND_LINES);
    }
  }

  /// The best k or the capacity of a line, if it lies within the line.
  private static Optional<double[]> mark(List<Measurement> line, Axis axis) {
    var first = line.getFirst().setting();
    var shape = first.shape();
    boolean sameFilter =
        line.stream()
            .allMatch(
                row ->
                    row.setting().shape().m() == shape.m()
                        && (axis == Axis.K || row.setting().shape().k() == shape.k()));
    if (axis == Axis.SIZE || !first.type().takesK() || line.size() < 2 || !sameFilter) {
      return Optional.empty();
    }
    int k = axis == Axis.K ? BloomTheory.bestK(shape.m(), first.n()) : shape.k();
    long n = axis == Axis.K ? first.n() : BloomTheory.naturalCapacity(shape.m(), k);
    double at = axis == Axis.K ? k : (double) n;
    return at < axis.value(line.getFirst()) || at > axis.value(line.getLast())
        ? Optional.empty()
        : Optional.of(new double[] {at, Math.max(1e-300, BloomTheory.exactRate(shape.m(), n, k))});
  }

  private static double decade(double value, DoubleUnaryOperator rounding) {
    return Math.pow(10, rounding.applyAsDouble(Math.log10(value)));
  }

  static <T> double[] values(List<T> rows, ToDoubleFunction<T> value) {
    return rows.stream().mapToDouble(value).toArray();
  }

  /// A ring around a point, which leaves the point visible.
  private static final class Ring extends Marker {
    @Override
    public void paint(Graphics2D pen, double x, double y, int size) {
      pen.setStroke(new BasicStroke(1.2f));
      pen.draw(new Ellipse2D.Double(x - size, y - size, 2.0 * size, 2.0 * size));
    }
  }
}
