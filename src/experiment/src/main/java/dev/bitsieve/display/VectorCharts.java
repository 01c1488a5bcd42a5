package dev.bitsieve.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.awt.Dimension;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.internal.chartpart.IChart;
import org.knowm.xchart.style.AxesChartStyler;

/// Charts as SVG and PDF, in the first of which text can be searched and edited.
final class VectorCharts {
  private VectorCharts() {}

  static void writeSvg(IChart chart, OutputStream out) throws IOException {
    SVGGeneratorContext context;
    try {
      context =
          SVGGeneratorContext.createDefault(
              DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    context.setComment(null);
    var pen = new SvgPen(context);
    pen.setSVGCanvasSize(new Dimension(chart.getWidth(), chart.getHeight()));
    var restorers = new ArrayList<Runnable>();
    try {
      announceTexts(chart, pen, restorers);
      chart.paint(pen, chart.getWidth(), chart.getHeight());
    } finally {
      restorers.forEach(Runnable::run);
    }
    var root = pen.getRoot();
    root.setAttribute("viewBox", "0 0 " + chart.getWidth() + " " + chart.getHeight());
    pen.stream(root, new OutputStreamWriter(out, UTF_8), false, true);
  }

  private static void announceTexts(IChart any, SvgPen pen, List<Runnable> restorers) {
    if (any instanceof Panels panels) {
      panels.panels().forEach(panel -> announceTexts(panel, pen, restorers));
    } else if (any instanceof XYChart chart) {
      var style = chart.getStyler();
      announceFrame(
          chart.getTitle(), chart.getXAxisTitle(), chart.getYAxisTitle(), style, pen, restorers);
      chart.getSeriesCollection().stream()
          .filter(series -> series.isShowInLegend())
          .forEach(series -> pen.expect(series.getName(), style.getLegendFont()));
    } else if (any instanceof HeatMapChart chart) {
      var style = chart.getStyler();
      announceFrame(
          chart.getTitle(), chart.getXAxisTitle(), chart.getYAxisTitle(), style, pen, restorers);
      Stream.of(chart.getHeatMapSeries().getXData(), chart.getHeatMapSeries().getYData())
          .flatMap(List::stream)
          .forEach(label -> pen.expect(label.toString(), style.getAxisTickLabelsFont()));
    }
  }

  private static void announceFrame(
      String title,
      String x,
      String y,
      AxesChartStyler style,
      SvgPen pen,
      List<Runnable> restorers) {
    pen.expect(title, style.getChartTitleFont());
    pen.expect(x, style.getAxisTitleFont());
    pen.expect(y, style.getAxisTitleFont());
    UnaryOperator<String> tick = text -> pen.expect(text, style.getAxisTickLabelsFont());
    overhear(
        style.getXAxisTickLabelsFormattingFunction(),
        style::setXAxisTickLabelsFormattingFunction,
        tick,
        restorers);
    overhear(
        style.getYAxisTickLabelsFormattingFunction(),
        style::setYAxisTickLabelsFormattingFunction,
        tick,
        restorers);
  }

  /// Numbers are chosen only as a chart is painted, so they are learnt from its formatter.
  private static void overhear(
      @Nullable Function<Double, String> formatter,
      Consumer<Function<Double, String>> setter,
      UnaryOperator<String> listener,
      List<Runnable> restorers) {
    if (formatter != null) {
      setter.accept(formatter.andThen(listener));
      restorers.add(() -> setter.accept(formatter));
    }
  }

  static void writePdf(IChart chart, OutputStream out) throws IOException {
    try (var document = new PDDocument()) {
      var page = new PDPage(new PDRectangle(chart.getWidth(), chart.getHeight()));
      document.addPage(page);
      document.getDocumentInformation().setTitle(chart.getTitle());
      var pen = new PdfBoxGraphics2D(document, chart.getWidth(), chart.getHeight());
      chart.paint(pen, chart.getWidth(), chart.getHeight());
      pen.dispose();
      try (var content = new PDPageContentStream(document, page)) {
        content.drawForm(pen.getXFormObject());
      }
      document.save(out);
    }
  }
}
