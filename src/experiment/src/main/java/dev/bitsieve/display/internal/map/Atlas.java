package dev.bitsieve.display.internal.map;

import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;

/// A way to lay out the cells of a [Rung].
interface Atlas {
  int WIDTH = 512;

  Rung rung();

  Rectangle2D bounds();

  Rectangle2D cell(int cell);

  void draw(Pen pen);

  /// What the smallest thing that it draws stands for.
  String scale();

  Spread spread();

  /// The outline of the cells that hold `part`.
  default Area outline(Places part) {
    var cells = new Path2D.Double();
    for (int cell = rung().cellOf(part.from()); cell <= rung().cellOf(part.to() - 1); cell++) {
      cells.append(cell(cell), false);
    }
    return new Area(cells);
  }
}
