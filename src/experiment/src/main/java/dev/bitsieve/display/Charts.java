package dev.bitsieve.display;

import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import java.awt.BasicStroke;
import java.awt.Font;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.internal.chartpart.IChart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/// XChart charts in the house style, and their saving.
public final class Charts {
  /// The width of every chart.
  public static final int WIDTH = 760;

  /// The usual height.
  public static final int HEIGHT = 420;

  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

  // Shapes differ too, so that series can be told apart without colour.
  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_UP);

  private Charts() {}

  public static XYChart xy(String title, String xTitle, String yTitle) {
    return xy(title, xTitle, yTitle, HEIGHT);
  }

  public static XYChart xy(String title, String xTitle, String yTitle, int height) {
    return xy(title, xTitle, yTitle, WIDTH, height);
  }

  public static XYChart xy(String title, String xTitle, String yTitle, int width, int height) {
    var chart = new TippedChart(width, height);
    chart.setTitle(title);
    chart.setXAxisTitle(xTitle);
    chart.setYAxisTitle(yTitle);
    style(chart.getStyler());
    chart
        .getStyler()
        .setXAxisTickLabelsFormattingFunction(Charts::tick)
        .setYAxisTickLabelsFormattingFunction(Charts::tick);
    return chart;
  }

  /// Gives any chart with axes the house style.
  public static void style(AxesChartStyler styler) {
    styler
        .setChartBackgroundColor(Palette.PAPER)
        .setChartFontColor(Palette.INK)
        .setChartTitleFont(TEXT.deriveFont(Font.BOLD, 14f))
        .setChartPadding(12)
        .setPlotBorderColor(Palette.GRID)
        .setLegendPosition(LegendPosition.OutsideE)
        .setLegendBorderColor(Palette.PAPER)
        .setLegendFont(TEXT.deriveFont(11f))
        .setLegendPadding(6)
        .setLocale(Locale.ROOT)
        .setMarkerSize(7);
    styler
        .setAxisTitleFont(TEXT)
        .setAxisTickLabelsFont(TEXT.deriveFont(11f))
        .setAxisTickLabelsColor(Palette.FAINT_INK)
        .setAxisTicksLineVisible(false)
        .setAxisTicksMarksVisible(false)
        .setPlotTicksMarksVisible(false)
        .setPlotGridLinesColor(Palette.GRID)
        .setPlotGridLinesStroke(new BasicStroke(0.6f));
  }

  /// Adds a line, in the colour of series number `index`.
  public static XYSeries line(XYChart chart, String name, double[] x, double[] y, int index) {
    var series = chart.addSeries(name, x, y);
    series.setMarker(SeriesMarkers.NONE);
    series.setLineColor(Palette.series(index)).setLineStyle(new BasicStroke(1.6f));
    return series;
  }

  /// Adds points, in the colour and shape of series number `index`.
  public static XYSeries points(XYChart chart, String name, double[] x, double[] y, int index) {
    var series = chart.addSeries(name, x, y).setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter);
    series.setMarker(MARKERS.get(index % MARKERS.size())).setMarkerColor(Palette.series(index));
    series.setLineStyle(SeriesLines.NONE);
    return series;
  }

  /// Shows `text` while the pointer is over the point at `x` and `y` of a chart from [#xy].
  public static void tip(XYChart chart, double x, double y, String text) {
    if (!(chart instanceof TippedChart tipped)) {
      throw new IllegalArgumentException("Only a chart from Charts.xy can have tips.");
    }
    tipped.tip(x, y, text);
  }

  /// A tick's label: `2,000`, `5M`, `0.01` or `1e-6`.
  public static String tick(double value) {
    double size = Math.abs(value);
    if (size > 0 && size < 0.99e-3) {
      return String.format(Locale.ROOT, "%.1e", value).replace(".0e", "e").replace("e-0", "e-");
    }
    if (size >= 1e6) {
      return size >= 1e9
          ? Quantities.digits(value / 1e9) + "G"
          : Quantities.digits(value / 1e6) + "M";
    }
    return size >= 1000
        ? Quantities.count(Math.round(value))
        : new BigDecimal(value, new MathContext(4)).stripTrailingZeros().toPlainString();
  }

  /// Draws any chart.
  public static Picture picture(IChart chart) {
    var description =
        chart.getTitle() == null || chart.getTitle().isBlank()
            ? "A chart"
            : "Chart: " + chart.getTitle();
    return Picture.draw(
        chart.getWidth(),
        chart.getHeight(),
        description,
        pen -> chart.paint(pen, chart.getWidth(), chart.getHeight()));
  }

  /// Saves a chart as PNG, SVG or PDF, by the file's ending. In SVG its text stays text.
  public static void save(IChart chart, Path file) {
    if (FileFormat.named(file).isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot tell the format of " + file + ". End its name with .png, .svg or .pdf.");
    }
    var output = OutputFile.of(file, FileFormat.PNG, FileFormat.SVG, FileFormat.PDF);
    output.write(out -> {
      switch (output.format()) {
        case SVG -> VectorCharts.writeSvg(chart, out);
        case PDF -> VectorCharts.writePdf(chart, out);
        default -> out.write(picture(chart).png());
      }
    });
  }
}
