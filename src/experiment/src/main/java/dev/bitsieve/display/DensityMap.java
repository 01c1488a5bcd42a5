package dev.bitsieve.display;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.RenderingHints;
import java.util.List;
import java.util.stream.IntStream;

/// Many places as a map of cells that each stand for a run of them, in rows or on a Hilbert curve.
final class DensityMap {
  private static final int WIDTH = 512;
  private static final int TOP = 26;
  private static final int RIGHT = 24;
  private static final int HILBERT_BLOCKS = 16;

  private final Places places;
  private final boolean hilbert;
  private final long placesPerCell;
  private final int cells;
  private final int columns;
  private final int cellSize;

  /// What a cell shows, given its places.
  interface CellValue<T> {
    T of(long from, long to);
  }

  DensityMap(Places places, int maxCells, boolean hilbert) {
    this.places = places;
    this.hilbert = hilbert;
    placesPerCell = Math.ceilDiv(places.length(), maxCells);
    cells = (int) Math.ceilDiv(places.length(), placesPerCell);
    int rowsPerColumn = 256 * 256 / maxCells;
    int side = 32;
    while (side * side < cells * rowsPerColumn) {
      side *= 2;
    }
    columns = side;
    cellSize = WIDTH / columns;
  }

  long placesPerCell() {
    return placesPerCell;
  }

  <T> List<T> eachCell(CellValue<T> value) {
    return IntStream.range(0, cells)
        .parallel()
        .mapToObj(cell -> value.of(start(cell), Math.min(places.to(), start(cell + 1))))
        .toList();
  }

  Picture draw(String description, List<Color> colours, Legend legend) {
    int left =
        hilbert
            ? RIGHT
            : 20
                + 7
                    * Math.max(
                        places.label().apply(places.to() - 1).length(),
                        places.label().apply(start(cells - columns / 2)).length());
    int height = hilbert ? WIDTH : Math.ceilDiv(cells, columns) * cellSize;
    return Picture.draw(
        left + WIDTH + RIGHT,
        TOP + height + Legend.HEIGHT,
        description,
        pen -> {
          pen.translate(left, TOP);
          legend.draw(pen, 0, height + 20);
          drawCells(pen, colours);
          pen.setFont(pen.getFont().deriveFont(11f));
          if (hilbert) {
            labelBlocks(pen);
          } else {
            labelAxes(pen);
          }
          pen.setColor(Palette.MARK);
          pen.setStroke(new BasicStroke(2));
          for (long mark : places.marks()) {
            var at = corner((int) ((mark - places.from()) / placesPerCell));
            pen.drawOval(at.x - 4, at.y - 4, cellSize + 7, cellSize + 7);
          }
        });
  }

  private void drawCells(Graphics2D pen, List<Color> colours) {
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
    int size = cellSize >= 8 ? cellSize - 1 : cellSize;
    for (int cell = 0; cell < cells; cell++) {
      var at = corner(cell);
      pen.setColor(colours.get(cell));
      pen.fillRect(at.x, at.y, size, size);
    }
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
  }

  private void labelAxes(Graphics2D pen) {
    pen.setColor(Palette.FAINT_INK);
    for (int row = 0; row * columns < cells; row += Math.max(1, 64 / cellSize)) {
      var label = places.label().apply(start(row * columns));
      pen.drawString(label, -8 - pen.getFontMetrics().stringWidth(label), row * cellSize + 8);
      pen.drawLine(-5, row * cellSize, -2, row * cellSize);
    }
    for (int column = 0; column < columns; column += columns / 4) {
      pen.drawString("+" + places.label().apply(column * placesPerCell), column * cellSize + 3, -6);
      pen.drawLine(column * cellSize, -12, column * cellSize, -2);
    }
  }

  /// Any sixteenth of the curve fills a square, which is labelled with its first place.
  private void labelBlocks(Graphics2D pen) {
    int side = WIDTH / 4;
    pen.setColor(Palette.FAINT_INK);
    pen.drawString(
        "Hilbert curve: each square starts at its label, and neighbours stay close.", 0, -8);
    for (int cell = 0; cell < cells; cell += columns * columns / HILBERT_BLOCKS) {
      int x = corner(cell).x / side * side;
      int y = corner(cell).y / side * side;
      var label = places.label().apply(start(cell));
      pen.setColor(new Color(255, 255, 255, 215));
      pen.fillRect(x, y, pen.getFontMetrics().stringWidth(label) + 8, 16);
      pen.setColor(Palette.INK);
      pen.drawString(label, x + 4, y + 12);
      pen.setStroke(new BasicStroke(0.5f));
      pen.drawRect(x, y, side, side);
    }
  }

  private long start(int cell) {
    return places.from() + cell * placesPerCell;
  }

  private Point corner(int cell) {
    var at = hilbert ? onHilbertCurve(cell, columns) : new Point(cell % columns, cell / columns);
    return new Point(at.x * cellSize, at.y * cellSize);
  }

  /// Builds the point from its smallest square outwards, turning it to fit each larger quadrant.
  static Point onHilbertCurve(int distance, int side) {
    var at = new Point();
    for (int half = 1, rest = distance; half < side; half *= 2, rest /= 4) {
      switch (rest % 4) {
        case 0 -> at.move(at.y, at.x);
        case 1 -> at.translate(0, half);
        case 2 -> at.translate(half, half);
        default -> at.move(2 * half - 1 - at.y, half - 1 - at.x);
      }
    }
    return at;
  }
}
