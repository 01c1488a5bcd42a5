package dev.bitsieve.display.internal.map;

import java.awt.Color;
import java.awt.Point;
import java.awt.geom.Rectangle2D;

/// Cells along a Hilbert curve, on which neighbours stay close and an aligned range is a square.
public record HilbertMap(Rung rung, double left, double top) implements Atlas {
  static final int MAX_CELLS = 256 * 256;

  private static final int LABELLED_BLOCKS = 16;

  private int side() {
    return 1 << Math.ceilDiv(Rung.exponent(rung.cells), 2);
  }

  @Override
  public Rectangle2D bounds() {
    return Pen.box(left, top, WIDTH, WIDTH);
  }

  @Override
  public Rectangle2D cell(int cell) {
    int size = WIDTH / side();
    var at = onCurve(cell, side());
    return Pen.box(left + at.x * size, top + at.y * size, size, size);
  }

  @Override
  public String scale() {
    return rung.describeCell();
  }

  @Override
  public Spread spread() {
    return rung.perCell == 1 ? new Spread(rung, 16, "square") : new Spread(rung, 1, "cell");
  }

  @Override
  public void draw(Pen pen) {
    for (int cell = 0; cell < rung.cells; cell++) {
      pen.in(rung.colour(cell)).tile(cell(cell));
    }
    int block = WIDTH / 4;
    var small = pen.sized(9.5);
    for (int cell = 0; cell < rung.cells; cell += side() * side() / LABELLED_BLOCKS) {
      double x = left + Math.floor((cell(cell).getX() - left) / block) * block;
      double y = top + Math.floor((cell(cell).getY() - top) / block) * block;
      var label = rung.places.label().apply(rung.start(cell));
      pen.in(new Color(255, 255, 255, 215)).tile(Pen.box(x, y, small.width(label) + 8, 14));
      small.text(label, x + 4, y + 10.5);
      pen.faint().stroke(Pen.box(x, y, block, block), 0.5);
    }
  }

  /// Builds the point from its smallest square outwards, turning it to fit each larger quadrant.
  public static Point onCurve(int distance, int side) {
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
