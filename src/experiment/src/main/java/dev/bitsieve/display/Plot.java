package dev.bitsieve.display;

import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.internal.chartpart.IChart;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;

/// A chart of a table's columns against its first, in the house style. By custom, points are
/// measurements and lines are theory. The nth points and the nth line share a colour.
public final class Plot implements IChart {
  private static final int HEIGHT = 320;

  private final Table table;
  private final String title;
  private final List<String> points = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();
  private String yTitle = "";
  private boolean logX;
  private boolean logY;

  private Plot(String title, Table table) {
    if (table.isEmpty()) {
      throw new IllegalArgumentException("The table for \"" + title + "\" has no rows to plot.");
    }
    this.title = title;
    this.table = table;
    var _ = values(table.column(0).name());
  }

  public static Plot of(String title, Table table) {
    return new Plot(title, table);
  }

  public Plot points(String... columns) {
    return add(points, columns);
  }

  public Plot lines(String... columns) {
    return add(lines, columns);
  }

  private Plot add(List<String> series, String[] columns) {
    for (var column : columns) {
      var _ = values(column);
      series.add(column);
    }
    return this;
  }

  /// Names the vertical axis.
  public Plot y(String name) {
    yTitle = name;
    return this;
  }

  /// A logarithmic axis leaves out values that are not above zero.
  public Plot logX() {
    logX = true;
    return this;
  }

  public Plot logY() {
    logY = true;
    return this;
  }

  private double[] values(String name) {
    if (!table.containsColumn(name) || !(table.column(name) instanceof NumericColumn<?> column)) {
      throw new IllegalArgumentException(
          "The table has no column of numbers named \"%s\". It has: %s."
              .formatted(
                  name,
                  String.join(
                      ", ", table.numericColumns().stream().map(each -> each.name()).toList())));
    }
    return column.asDoubleArray();
  }

  /// The XChart chart, to be changed further.
  public XYChart chart() {
    var chart = Charts.xy(title, table.column(0).name(), yTitle, HEIGHT);
    var heights = DoubleStream.builder();
    for (int i = 0; i < lines.size(); i++) {
      DoubleStream.of(addSeries(chart, lines.get(i), i, false)).forEach(heights);
    }
    for (int i = 0; i < points.size(); i++) {
      DoubleStream.of(addSeries(chart, points.get(i), i, true)).forEach(heights);
    }
    var range = heights.build().summaryStatistics();
    var styler = chart.getStyler();
    styler.setXAxisLogarithmic(logX).setYAxisLogarithmic(logY);
    if (logY && range.getCount() > 0) {
      double low = decade(range.getMin(), Math::floor);
      styler.setYAxisMin(low).setYAxisMax(Math.max(10 * low, decade(range.getMax(), Math::ceil)));
    } else if (range.getMin() >= 0) {
      styler.setYAxisMin(0.0);
    }
    if (DoubleStream.of(values(table.column(0).name())).allMatch(x -> x % 1 == 0) && !logX) {
      styler.setXAxisTickLabelsFormattingFunction(x -> x % 1 == 0 ? Charts.tick(x) : " ");
    }
    return chart;
  }

  /// Returns the heights that could be plotted.
  private double[] addSeries(XYChart chart, String column, int index, boolean asPoints) {
    double[] allX = values(table.column(0).name());
    double[] allY = values(column);
    int[] rows =
        IntStream.range(0, allX.length)
            .filter(row -> fits(allX[row], logX) && fits(allY[row], logY))
            .toArray();
    double[] x = IntStream.of(rows).mapToDouble(row -> allX[row]).toArray();
    double[] y = IntStream.of(rows).mapToDouble(row -> allY[row]).toArray();
    if (rows.length > 0 && asPoints) {
      Charts.points(chart, column, x, y, index);
      IntStream.of(rows).forEach(row -> Charts.tip(chart, allX[row], allY[row], describe(row)));
    } else if (rows.length > 0) {
      boolean both = points.contains(column);
      Charts.line(chart, both ? column + " line" : column, x, y, index).setShowInLegend(!both);
    }
    return y;
  }

  private static boolean fits(double value, boolean logarithmic) {
    return Double.isFinite(value) && (value > 0 || !logarithmic);
  }

  private String describe(int row) {
    var cells =
        table.columns().stream()
            .map(column ->
                column.name()
                    + ": "
                    + (column.get(row) instanceof Double number
                        ? Charts.tick(number)
                        : column.getString(row)));
    return String.join("\n", cells.toList());
  }

  private static double decade(double value, DoubleUnaryOperator rounding) {
    return Math.pow(10, rounding.applyAsDouble(Math.log10(value)));
  }

  @Override
  public void paint(Graphics2D pen, int width, int height) {
    chart().paint(pen, width, height);
  }

  @Override
  public int getWidth() {
    return Charts.WIDTH;
  }

  @Override
  public int getHeight() {
    return HEIGHT;
  }

  @Override
  public String getTitle() {
    return title;
  }

  @Override
  public String toString() {
    return title;
  }
}
