package dev.bitsieve.sweep.internal.chart;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import dev.bitsieve.display.Panels;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.internal.trial.Measurement;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.internal.chartpart.IChart;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/// Charts of measured rates along one parameter.
public final class RateCharts {
  static final String RATE_TITLE = "rate: measured (points), theory (lines)";

  /// The palette has so many colours.
  private static final int MAX_LINES = 7;

  private static final int MAX_PANELS = 24;
  private static final int PANEL_WIDTH = 500;
  private static final int PANEL_HEIGHT = 320;
  private static final int LEGEND_LINE_HEIGHT = 19;

  private RateCharts() {}

  /// One chart, or small multiples on one scale if k, m and n all vary or there are many lines.
  public static IChart rates(List<Measurement> rows, Axis axis) {
    var others = Axis.varied(rows, axis);
    boolean allThree = others.stream().filter(other -> other != Axis.FILTER).count() == 2;
    if (others.size() < 2 || (!allThree && axis.lines(rows).size() <= MAX_LINES)) {
      return rate(rows, axis);
    }
    var byLine =
        Collections.max(others, Comparator.comparingLong(other -> other.askedValues(rows)));
    var groups = Axis.groups(rows, others.stream().filter(other -> other != byLine).toList());
    var names = List.copyOf(Axis.groups(rows, List.of(byLine)).keySet());
    var panels = new ArrayList<XYChart>();
    for (var group : groups.entrySet().stream().limit(MAX_PANELS).toList()) {
      var panel =
          start(
              group.getKey(),
              RATE_TITLE,
              rows,
              axis,
              PANEL_WIDTH,
              heightFor(names.size(), PANEL_HEIGHT));
      panel.getStyler().setChartTitleFont(panel.getStyler().getAxisTitleFont());
      var lines =
          Axis.groups(
              group.getValue().stream().sorted(Comparator.comparingDouble(axis::value)).toList(),
              List.of(byLine));
      panels.add(drawRates(panel, lines, names, rows, axis));
    }
    var title = Axis.titled("False positive rate against " + axis.subject(), rows);
    return new Panels(
        groups.size() > MAX_PANELS
            ? "%s (the first %d of %d)".formatted(title, MAX_PANELS, groups.size())
            : title,
        panels,
        2);
  }

  public static XYChart rate(List<Measurement> rows, Axis axis) {
    var lines = axis.lines(rows);
    var title = Axis.titled("False positive rate against " + axis.subject(), rows);
    var chart =
        start(title, RATE_TITLE, rows, axis, Charts.WIDTH, heightFor(lines.size(), Charts.HEIGHT));
    return drawRates(chart, lines, List.copyOf(lines.keySet()), rows, axis);
  }

  /// Tall enough for the legend to name every line, up to a hundred.
  static int heightFor(int lines, int usual) {
    return Math.max(usual, LEGEND_LINE_HEIGHT * (Math.min(100, lines) + 7));
  }

  /// A line's colour follows from its place among `names`, and the scale from all `rows`.
  private static XYChart drawRates(
      XYChart chart,
      Map<String, List<Measurement>> lines,
      List<String> names,
      List<Measurement> rows,
      Axis axis) {
    var marks = new ArrayList<double[]>();
    for (var line :
        lines.entrySet().stream()
            .sorted(Comparator.comparingInt(each -> names.indexOf(each.getKey())))
            .toList()) {
      int index = names.indexOf(line.getKey());
      var points = line.getValue();
      Charts.line(
              chart,
              line.getKey() + " theory",
              values(points, axis::value),
              values(points, row -> Math.max(1e-300, row.theory())),
              index)
          .setShowInLegend(false);
      plot(chart, line.getKey(), points, axis::value, _ -> 1, index);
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
    return withRateScale(chart, rows);
  }

  /// Whole decades that hold every interval and every theory.
  static XYChart withRateScale(XYChart chart, List<Measurement> rows) {
    double lowest =
        rows.stream()
            .mapToDouble(row ->
                Math.min(
                    Math.max(1e-300, row.theory()),
                    row.falsePositives() > 0 ? row.interval().low() : row.interval().high()))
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

  public static XYChart ratio(List<Measurement> rows, Axis axis) {
    var chart =
        start(
            Axis.titled("Measured rate over theory", rows),
            "measured / theory, with 95% intervals",
            rows,
            axis,
            Charts.WIDTH,
            heightFor(axis.lines(rows).size(), Charts.HEIGHT));
    var range = rows.stream().mapToDouble(axis::value).summaryStatistics();
    Charts.line(
            chart, "theory", new double[] {range.getMin(), range.getMax()}, new double[] {1, 1}, 0)
        .setLineColor(Palette.FAINT_INK);
    ToDoubleFunction<Measurement> theory = row -> Math.max(1e-300, row.theory());
    int index = 0;
    for (var line : axis.lines(rows).entrySet()) {
      plot(chart, line.getKey(), line.getValue(), axis::value, theory, index++);
    }
    chart
        .getStyler()
        .setYAxisLogarithmic(
            rows.stream().anyMatch(row -> row.interval().high() > 10 * theory.applyAsDouble(row)));
    return chart;
  }

  private static XYChart start(
      String title, String yTitle, List<Measurement> rows, Axis axis, int width, int height) {
    var chart = Charts.xy(title, axis.title(rows.getFirst()), yTitle, width, height);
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
    for (var row : rows) {
      double rate = row.falsePositives() > 0 ? row.measured() : row.interval().high();
      Charts.tip(chart, x.applyAsDouble(row), rate / unit.applyAsDouble(row), describe(row));
    }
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
          index);
    }
    if (!none.isEmpty()) {
      boolean explained =
          chart.getSeriesCollection().stream()
              .anyMatch(series -> series.getName().equals("upper bound"));
      Charts.points(
              chart,
              found.isEmpty() || explained ? name + ": upper bound" : "upper bound",
              values(none, x),
              values(none, row -> row.interval().high() / unit.applyAsDouble(row)),
              index)
          .setMarker(SeriesMarkers.TRIANGLE_DOWN)
          .setShowInLegend(found.isEmpty() || !explained);
    }
  }

  /// What pointing at a row's point shows.
  static String describe(Measurement row) {
    var setting = row.setting();
    var k = setting.contender().type().takesK() ? ", k = " + setting.shape().k() : "";
    return String.join(
        "\n",
        "%s: n = %s, m = %s%s (%s bits a key)"
            .formatted(
                setting.name(),
                Quantities.count(setting.n()),
                Quantities.count(setting.shape().m()),
                k,
                Quantities.digits(row.bitsPerKey())),
        "measured: %s (%s of %s)"
            .formatted(
                Quantities.rate(row.measured()),
                Quantities.count(row.falsePositives()),
                Quantities.count(row.effort().probes())),
        "95%% interval: %s to %s"
            .formatted(
                Quantities.rate(row.interval().low()), Quantities.rate(row.interval().high())),
        "theory: " + Quantities.rate(row.theory()));
  }

  /// The best k or the capacity of a line, if it lies within the line.
  private static Optional<double[]> mark(List<Measurement> line, Axis axis) {
    var first = line.getFirst().setting();
    var shape = first.shape();
    boolean sameFilter =
        line.stream()
            .allMatch(row ->
                row.setting().shape().m() == shape.m()
                    && (axis == Axis.K || row.setting().shape().k() == shape.k()));
    if (axis == Axis.SIZE || !first.contender().type().takesK() || line.size() < 2 || !sameFilter) {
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
