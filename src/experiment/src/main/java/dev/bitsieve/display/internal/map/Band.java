package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import java.awt.geom.Rectangle2D;

/// Cells that run down each column in turn, so that the band reads as a number line.
///
/// Where cells hold many places of several states, each column is a stacked bar of their shares,
/// unless those would be too low to see.
final class Band implements Atlas {
  private static final int FINE_CELLS = 4096;
  private static final double LEAST_FOR_BARS = 0.1;

  private final Rung rung;
  private final double left;
  private final double top;
  private final int size;
  private final int rows;
  private final int columns;
  private final boolean hasBars;

  Band(Rung rung, double left, double top) {
    this.rung = rung;
    this.left = left;
    this.top = top;
    size = rung.cells > FINE_CELLS ? 2 : rung.cells > FINE_CELLS / 4 ? 4 : 8;
    rows = Math.ceilDiv(rung.cells, WIDTH / size);
    columns = Math.ceilDiv(rung.cells, rows);
    hasBars =
        rung.perCell > 1
            && !rung.places.hasTwoStates()
            && rung.density(0, rung.cells) >= LEAST_FOR_BARS;
  }

  @Override
  public Rung rung() {
    return rung;
  }

  @Override
  public Rectangle2D bounds() {
    return Pen.box(left, top, columns * size, rows * size);
  }

  @Override
  public Rectangle2D cell(int cell) {
    int column = cell / rows;
    return Pen.box(left + column * size, top + cell % rows * size, size, size);
  }

  @Override
  public String scale() {
    return hasBars ? "a bar is " + rung.describe(rung.perCell * rows) : rung.describeCell();
  }

  /// Single places have no density, so their columns are compared.
  @Override
  public Spread spread() {
    return rung.perCell == 1 || hasBars
        ? new Spread(rung, rows, hasBars ? "bar" : "column")
        : new Spread(rung, 1, "cell");
  }

  @Override
  public void draw(Pen pen) {
    if (hasBars) {
      drawBars(pen);
    } else {
      drawCells(pen);
    }
    var small = pen.faint().sized(9.5);
    var label = rung.places.label();
    small.text(label.apply(rung.places.from()), left, bounds().getMaxY() + 12);
    small.ending(label.apply(rung.places.to() - 1), bounds().getMaxX(), bounds().getMaxY() + 12);
  }

  private void drawCells(Pen pen) {
    double gap = rung.perCell == 1 && size > 2 ? 0.5 : 0;
    for (int cell = 0; cell < rung.cells; cell++) {
      pen.in(rung.colour(cell))
          .tile(Pen.box(cell(cell).getX(), cell(cell).getY(), size - gap, size - gap));
    }
  }

  private void drawBars(Pen pen) {
    pen.in(Palette.CLEAR_BIT).tile(bounds());
    double fullHeight = rows * size;
    for (int column = 0; column < columns; column++) {
      int first = column * rows;
      long[] counts = rung.counts(first, first + rows);
      double each = fullHeight / (double) (rung.start(first + rows) - rung.start(first));
      double y = bounds().getMaxY();
      for (int state = 0; state < counts.length; state++) {
        double height = counts[state] == 0 ? 0 : Math.max(1, each * (double) counts[state]);
        y = Math.max(top, y - height);
        pen.in(rung.places.states().get(state + 1).colour())
            .tile(Pen.box(left + column * size, y, size, height));
      }
    }
  }
}
