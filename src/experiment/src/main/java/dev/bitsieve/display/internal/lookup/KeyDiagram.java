package dev.bitsieve.display.internal.lookup;

import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.display.Palette;
import dev.bitsieve.display.internal.map.Pen;
import dev.bitsieve.job.Quantities;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/// What the pictures of all lookups share: the key, its hash, what is derived from that, and a
/// strip for the whole table.
final class KeyDiagram {
  static final double CENTRE = Pen.PAGE / 2.0;
  static final int INNER = Pen.PAGE - 2 * Pen.MARGIN;
  static final int CHIP = 22;

  /// The top of what the derived numbers point at.
  static final int TABLE_TOP = 142;

  static final Rectangle2D STRIP = Pen.box(Pen.MARGIN, TABLE_TOP, INNER, 14);

  /// The top of what is enlarged from the strip.
  static final int DETAIL_TOP = 200;

  private static final int KEY_TOP = 14;
  private static final int DERIVED_TOP = 72;

  /// A number that follows from the hash.
  record Derived(String text, Color colour) {}

  private KeyDiagram() {}

  /// Green for what agrees with the key, and orange for what proves it absent.
  static Color verdict(boolean agrees) {
    return agrees ? Palette.GOOD : Palette.MARK;
  }

  /// Draws the key, its hash and what is derived, and returns the boxes of the last.
  static List<Rectangle2D> drawHead(Pen pen, Explanation explanation, List<Derived> derived) {
    var hashed = explanation.hash();
    var hash =
        hashed.isPresent()
            ? "%016x".formatted(hashed.getAsLong())
            : explanation.filter().hashing() + " hashing";
    var hashBox = Pen.box(CENTRE - 70, KEY_TOP, 140, CHIP);
    var key = pen.bold().fit(explanation.key(), 200);
    double keyWidth = pen.bold().width(key) + 20;
    var keyBox = Pen.box(hashBox.getX() - 56 - keyWidth, KEY_TOP, keyWidth, CHIP);
    pen.bold().chip(key, keyBox);
    pen.faint().ending("key", keyBox.getX() - 6, KEY_TOP + 15);
    pen.faint().sized(9.5).centred("hash", hashBox.getX() - 30, KEY_TOP + 7);
    pen.faint().arrowRight(keyBox.getMaxX() + 3, hashBox.getX() - 3, keyBox.getCenterY());
    pen.in(Palette.GRID).chip(hash, hashBox);
    double step = Math.min(190, (double) INNER / derived.size());
    var boxes = new ArrayList<Rectangle2D>();
    for (var each : derived) {
      double x = CENTRE + step * (boxes.size() - (derived.size() - 1) / 2.0);
      double width = Math.min(step - 4, pen.width(each.text) + 18);
      boxes.add(Pen.box(x - width / 2, DERIVED_TOP, width, CHIP));
      pen.faint().branch(CENTRE, hashBox.getMaxY(), x, DERIVED_TOP);
      pen.in(each.colour).chip(each.text, boxes.getLast());
    }
    return boxes;
  }

  /// The part of the strip that stands for the places from `from` up to `to`, of `all`.
  static Rectangle2D onStrip(long from, long to, long all) {
    double each = INNER / (double) all;
    double width = Math.max(2, each * (double) (to - from));
    return Pen.box(
        STRIP.getX() + Math.min(INNER - width, each * (double) from),
        TABLE_TOP,
        width,
        STRIP.getHeight());
  }

  static void drawStrip(Pen pen, long all, String unit) {
    pen.in(Palette.BAR).tile(STRIP);
    var label = "The whole filter: " + Quantities.count(all, unit);
    pen.faint().sized(10).ending(label, STRIP.getMaxX(), KEY_TOP + 8);
    double each = (double) all / INNER;
    var scale =
        each < 1 ? "" : "a pixel of its strip is " + Quantities.count(Math.round(each), unit);
    pen.faint().sized(10).ending(scale, STRIP.getMaxX(), KEY_TOP + 21);
  }

  /// Points from a derived number to its part of the strip, and enlarges that part.
  static void point(Pen pen, Rectangle2D derived, Rectangle2D part, Rectangle2D enlarged) {
    pen.zoom(part, enlarged);
    pen.arrow(derived.getCenterX(), derived.getMaxY(), part.getCenterX(), part.getY() - 1);
    pen.tile(part);
  }
}
