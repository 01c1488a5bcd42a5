package dev.bitsieve.sweep;

import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import dev.bitsieve.job.Quantities;
import java.awt.Color;
import java.awt.Font;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.HeatMapChartBuilder;

/// The measured rate for each k and m/n. Cells hold its logarithm, since XChart's colours are
/// linear.
final class RateHeatMap {
  private static final int MAX_LABELLED_COLUMNS = 20;

  private RateHeatMap() {}

  static HeatMapChart of(List<Measurement> all) {
    var name = all.getFirst().setting().filterName();
    var rows = all.stream().filter(row -> row.setting().filterName().equals(name)).toList();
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
    }
    boolean hasBounds = rows.stream().anyMatch(row -> row.falsePositives() == 0);
    var chart =
        new HeatMapChartBuilder()
            .width(Charts.WIDTH)
            .height(Charts.HEIGHT)
            .title(
                "-log10 of the measured rate, "
                    + name
                    + ": 2 means 1%"
                    + (hasBounds ? " (a bound where none matched)" : ""))
            .xAxisTitle(Axis.K.title(rows.getFirst()))
            .yAxisTitle("m/n, bits a key")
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
        .setValueFont(new Font(Font.SANS_SERIF, Font.PLAIN, 11))
        .setValueFontColor(Palette.INK)
        .setHeatMapValueDecimalPattern("0.0");
    chart.getStyler().setXAxisTickMarkSpacingHint(24);
    chart.addSeries("rate", ks, sizes, new ArrayList<>(cells.values()));
    return chart;
  }

  private static String size(Measurement row) {
    return Quantities.digits(row.bitsPerKey());
  }
}
