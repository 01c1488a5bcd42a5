package dev.bitsieve.sweep.internal.chart;

import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.internal.trial.Measurement;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.HeatMapChartBuilder;

/// The measured rate for each k and m/n. Cells hold its logarithm, since XChart's colours are
/// linear.
public final class RateHeatMap {
  private static final int CELL_WIDTH = 46;
  private static final int CELL_HEIGHT = 18;
  private static final int MAX_SIDE = 4000;
  private static final int FRAME = 110;

  private RateHeatMap() {}

  public static HeatMapChart of(List<Measurement> all) {
    var rows = shown(all);
    var labels = new LinkedHashMap<List<Integer>, String>();
    var ks = rows.stream().map(row -> row.setting().shape().k()).distinct().sorted().toList();
    var sizes =
        rows.stream()
            .sorted(Comparator.comparingDouble(Measurement::bitsPerKey))
            .map(RateHeatMap::size)
            .distinct()
            .toList();
    var cells = new LinkedHashMap<List<Integer>, Number[]>();
    for (var row : rows) {
      int x = ks.indexOf(row.setting().shape().k());
      int y = sizes.indexOf(size(row));
      double rate = row.falsePositives() > 0 ? row.measured() : row.interval().high();
      cells.put(List.of(x, y), new Number[] {x, y, Math.max(0, -Math.log10(rate))});
      labels.put(List.of(x, y), (row.falsePositives() == 0 ? "<" : "") + label(rate));
    }
    boolean hasBounds = rows.stream().anyMatch(row -> row.falsePositives() == 0);
    var chart = new Labelled(ks.size(), sizes.size(), labels);
    chart.setTitle(
        Axis.titled(hasBounds ? "Measured rate (< marks a bound)" : "Measured rate", rows));
    chart.setXAxisTitle(Axis.K.title(rows.getFirst()));
    chart.setYAxisTitle("bits a key");
    var range =
        cells.values().stream().mapToDouble(cell -> cell[2].doubleValue()).summaryStatistics();
    Charts.style(chart.getStyler());
    chart.getStyler().setPlotGridLinesVisible(false).setPlotContentSize(1);
    chart
        .getStyler()
        .setRangeColors(new Color[] {Palette.CLEAR_BIT, Palette.series(5), Palette.series(2)})
        .setMin(Math.floor(range.getMin()))
        .setMax(Math.max(Math.floor(range.getMin()) + 1, Math.ceil(range.getMax())))
        .setLegendVisible(false);
    chart.getStyler().setXAxisTickMarkSpacingHint(24);
    chart.addSeries("rate", ks, sizes, new ArrayList<>(cells.values()));
    return chart;
  }

  /// The first filter and, if n is not what sets m/n, the largest n.
  private static List<Measurement> shown(List<Measurement> all) {
    var rows = Axis.groups(all, List.of(Axis.FILTER)).values().iterator().next();
    long most = rows.stream().mapToLong(row -> row.setting().n()).max().orElseThrow();
    boolean byRatio = rows.getFirst().setting().size().bitsPerKey() > 0;
    return Axis.SIZE.varies(rows) || byRatio
        ? rows.stream().filter(row -> row.setting().n() == most).toList()
        : rows;
  }

  /// Short enough for a cell: `12%`, `0.82%` or `3e-5`.
  private static String label(double rate) {
    return rate < 1e-4
        ? String.format(Locale.ROOT, "%.0e", rate).replace("e-0", "e-")
        : Quantities.rate(
            rate > 0.99 ? rate : new BigDecimal(rate, new MathContext(2)).doubleValue());
  }

  private static String size(Measurement row) {
    return Quantities.digits(row.bitsPerKey());
  }

  /// XChart can label a cell only with the number that colours it.
  private static final class Labelled extends HeatMapChart {
    private final int columns;
    private final int rows;
    private final Map<List<Integer>, String> labels;

    Labelled(int columns, int rows, Map<List<Integer>, String> labels) {
      super(
          new HeatMapChartBuilder()
              .width(Math.clamp((long) CELL_WIDTH * columns + FRAME, Charts.WIDTH, MAX_SIDE))
              .height(Math.clamp((long) CELL_HEIGHT * rows + FRAME, Charts.HEIGHT, MAX_SIDE)));
      this.columns = columns;
      this.rows = rows;
      this.labels = labels;
    }

    @Override
    public void paint(Graphics2D pen, int width, int height) {
      super.paint(pen, width, height);
      var area = plot.getBounds();
      pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 10));
      pen.setColor(Palette.INK);
      labels.forEach((cell, label) -> {
        double x = area.getX() + area.getWidth() * (cell.get(0) + 0.5) / columns;
        double y = area.getMaxY() - area.getHeight() * (cell.get(1) + 0.5) / rows;
        pen.drawString(
            label, (float) x - pen.getFontMetrics().stringWidth(label) / 2f, (float) y + 4);
      });
    }
  }
}
