package dev.bitsieve.sweep.internal.chart;

import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.internal.trial.Measurement;
import java.awt.Color;
import java.awt.Font;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.HeatMapChartBuilder;

/// The measured rate for each k and m/n. Cells hold its logarithm, since XChart's colours are
/// linear.
public final class RateHeatMap {
  private static final int MAX_LABELLED_COLUMNS = 14;

  private RateHeatMap() {}

  public static HeatMapChart of(List<Measurement> all) {
    var rows = shown(all);
    var bounds = new HashSet<Double>();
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
      double value = Math.max(0, -Math.log10(rate));
      if (row.falsePositives() == 0) {
        bounds.add(value);
      }
      cells.put(List.of(x, y), new Number[] {x, y, value});
    }
    var chart =
        new HeatMapChartBuilder()
            .width(Charts.WIDTH)
            .height(Charts.HEIGHT)
            .title(
                Axis.titled(
                    bounds.isEmpty() ? "Measured rate" : "Measured rate (< marks a bound)", rows))
            .xAxisTitle(Axis.K.title(rows.getFirst()))
            .yAxisTitle("bits a key")
            .build();
    var range =
        cells.values().stream().mapToDouble(cell -> cell[2].doubleValue()).summaryStatistics();
    Charts.style(chart.getStyler());
    chart.getStyler().setPlotGridLinesVisible(false).setPlotContentSize(1);
    chart
        .getStyler()
        .setRangeColors(new Color[] {Palette.CLEAR_BIT, Palette.series(5), Palette.series(2)})
        .setMin(Math.floor(range.getMin()))
        .setMax(Math.max(Math.floor(range.getMin()) + 1, Math.ceil(range.getMax())))
        .setShowValue(ks.size() <= MAX_LABELLED_COLUMNS)
        .setValueFont(new Font(Font.SANS_SERIF, Font.PLAIN, 10))
        .setValueFontColor(Palette.INK)
        .setHeatMapDecimalValueFormatter(
            value -> (bounds.contains(value) ? "<" : "") + label(Math.pow(10, -value)));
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
}
