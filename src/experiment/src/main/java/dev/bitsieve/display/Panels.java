package dev.bitsieve.display;

import java.awt.Font;
import java.awt.Graphics2D;
import java.util.List;
import org.knowm.xchart.internal.chartpart.IChart;

/// Small multiples: charts of one size in a grid, under one title.
public record Panels(String title, List<? extends IChart> panels, int columns) implements IChart {
  private static final int TITLE_HEIGHT = 34;

  @Override
  public String getTitle() {
    return title;
  }

  @Override
  public int getWidth() {
    return columns * panels.getFirst().getWidth();
  }

  @Override
  public int getHeight() {
    return TITLE_HEIGHT + Math.ceilDiv(panels.size(), columns) * panels.getFirst().getHeight();
  }

  @Override
  public void paint(Graphics2D pen, int width, int height) {
    pen.setColor(Palette.PAPER);
    pen.fillRect(0, 0, width, height);
    pen.setColor(Palette.INK);
    pen.setFont(new Font(Font.SANS_SERIF, Font.BOLD, 14));
    pen.drawString(title, (width - pen.getFontMetrics().stringWidth(title)) / 2, 24);
    int panelWidth = width / columns;
    int panelHeight = (height - TITLE_HEIGHT) / Math.ceilDiv(panels.size(), columns);
    var origin = pen.getTransform();
    for (int i = 0; i < panels.size(); i++) {
      pen.translate(i % columns * panelWidth, TITLE_HEIGHT + i / columns * panelHeight);
      panels.get(i).paint(pen, panelWidth, panelHeight);
      pen.setTransform(origin);
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
