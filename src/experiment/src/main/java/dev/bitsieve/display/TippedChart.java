package dev.bitsieve.display;

import dev.bitsieve.display.internal.map.Pen;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;
import org.knowm.xchart.XYChart;

/// A chart that, as it is drawn, tells its [Picture] where its points are and what they mean.
final class TippedChart extends XYChart {
  private static final int REACH = 7;

  private record Point(double x, double y, String text) {}

  private final List<Point> points = new ArrayList<>();

  TippedChart(int width, int height) {
    super(width, height);
  }

  void tip(double x, double y, String text) {
    points.add(new Point(x, y, text));
  }

  @Override
  public void paint(Graphics2D pen, int width, int height) {
    super.paint(pen, width, height);
    for (var point : points) {
      double x = getScreenXFromChart(point.x);
      double y = getScreenYFromChart(point.y);
      if (x >= 0 && x <= width && y >= 0 && y <= height) {
        Picture.tip(pen, Pen.box(x - REACH, y - REACH, 2 * REACH, 2 * REACH), point.text);
      }
    }
  }
}
