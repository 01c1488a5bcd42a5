package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Palette;
import dev.bitsieve.display.Picture;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.geom.Area;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.List;
import java.util.function.Consumer;

/// The strokes that our pictures are made of. A pen is immutable: its colour, size and weight are
/// chosen by taking another.
public record Pen(Graphics2D graphics, Color colour, Font font) {
  /// The width of a picture that fills a card, and the blank at each side.
  public static final int PAGE = Charts.WIDTH;

  public static final int MARGIN = 14;

  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  private static final FontRenderContext MEASURE = new FontRenderContext(null, true, true);

  public static Picture draw(int width, int height, String description, Consumer<Pen> painter) {
    return Picture.draw(
        width,
        height,
        description,
        graphics -> {
          graphics.setRenderingHint(
              RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
          graphics.setRenderingHint(
              RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
          painter.accept(new Pen(graphics, Palette.INK, TEXT));
        });
  }

  /// The width of text in the usual font.
  public static double measure(String text) {
    return TEXT.getStringBounds(text, MEASURE).getWidth();
  }

  public Pen in(Color other) {
    return new Pen(graphics, other, font);
  }

  public Pen faint() {
    return in(Palette.FAINT_INK);
  }

  public Pen bold() {
    return new Pen(graphics, colour, font.deriveFont(Font.BOLD));
  }

  public Pen sized(double points) {
    return new Pen(graphics, colour, font.deriveFont((float) points));
  }

  /// In ink or paper, whichever shows better on `ground`.
  public Pen on(Color ground) {
    int light = 3 * ground.getRed() + 6 * ground.getGreen() + ground.getBlue();
    return in(light > 1400 ? Palette.INK : Palette.PAPER);
  }

  public double width(String text) {
    return font.getStringBounds(text, MEASURE).getWidth();
  }

  /// As much of `text` as fits in `room`.
  public String fit(String text, double room) {
    var line = text.substring(0, Math.min(text.length(), 200)).replaceAll("\\p{Cntrl}", " ");
    while (line.length() > 1 && width(line) > room) {
      line = line.substring(0, line.length() - 2) + "…";
    }
    return line;
  }

  /// Writes from `x` on the baseline `y`, and returns where the text ends.
  public double text(String text, double x, double y) {
    graphics.setColor(colour);
    graphics.setFont(font);
    graphics.drawString(text, (float) x, (float) y);
    return x + width(text);
  }

  public void centred(String text, double x, double y) {
    text(text, x - width(text) / 2, y);
  }

  public void ending(String text, double x, double y) {
    text(text, x - width(text), y);
  }

  /// Writes in the middle of `box`, smaller if it must.
  public void inside(String text, Rectangle2D box) {
    var small = sized(font.getSize2D() * Math.clamp((box.getWidth() - 2) / width(text), 0.7, 1));
    small.centred(
        small.fit(text, box.getWidth()),
        box.getCenterX(),
        box.getCenterY() + 0.36 * small.font.getSize2D());
  }

  public static Rectangle2D box(double x, double y, double width, double height) {
    return new Rectangle2D.Double(x, y, width, height);
  }

  public static Shape rounded(Rectangle2D box, double grown) {
    return new RoundRectangle2D.Double(
        box.getX() - grown,
        box.getY() - grown,
        box.getWidth() + 2 * grown,
        box.getHeight() + 2 * grown,
        5,
        5);
  }

  public void fill(Shape shape) {
    graphics.setColor(colour);
    graphics.fill(shape);
  }

  /// Fills with hard edges, so that neighbours leave no seam.
  public void tile(Rectangle2D box) {
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
    fill(box);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
  }

  public void stroke(Shape shape, double thickness) {
    graphics.setColor(colour);
    graphics.setStroke(
        new BasicStroke((float) thickness, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(shape);
  }

  /// Strokes over a rim of paper, so that the line shows on any ground.
  public void highlight(Shape shape, double thickness) {
    in(Palette.PAPER).stroke(shape, thickness + 2);
    stroke(shape, thickness);
  }

  /// Frames a shape from outside, so that nothing in it is hidden.
  public void frame(Shape shape) {
    for (var pen : List.of(in(Palette.PAPER), this)) {
      float reach = pen.colour.equals(colour) ? 3 : 5;
      var ring = new Area(new BasicStroke(reach).createStrokedShape(shape));
      ring.subtract(new Area(shape));
      pen.fill(ring);
    }
  }

  public void line(double x1, double y1, double x2, double y2) {
    stroke(new Line2D.Double(x1, y1, x2, y2), 0.8);
  }

  /// A rounded box in this colour with `text` in it.
  public void chip(String text, Rectangle2D box) {
    fill(rounded(box, 0));
    on(colour).inside(text, box);
  }

  /// A curved arrow that leaves and arrives upright.
  public void arrow(double x1, double y1, double x2, double y2) {
    double neck = y2 - 6 * Math.signum(y2 - y1);
    double tail = y1 + 2 * Math.signum(y2 - y1);
    double middle = (y1 + neck) / 2;
    highlight(new CubicCurve2D.Double(x1, tail, x1, middle, x2, middle, x2, neck), 1.4);
    var head = new Path2D.Double();
    head.moveTo(x2, y2);
    head.lineTo(x2 - 3.5, neck);
    head.lineTo(x2 + 3.5, neck);
    fill(head);
  }

  /// A curve like an arrow's, thin and with no head.
  public void branch(double x1, double y1, double x2, double y2) {
    double middle = (y1 + y2) / 2;
    stroke(new CubicCurve2D.Double(x1, y1, x1, middle, x2, middle, x2, y2), 0.8);
  }

  public void arrowRight(double from, double to, double y) {
    line(from, y, to, y);
    line(to - 5, y - 3, to, y);
    line(to - 5, y + 3, to, y);
  }

  /// Fills the way from the bottom of one box to the top of another.
  public void flow(Rectangle2D upper, Rectangle2D lower) {
    double top = upper.getMaxY();
    double bottom = lower.getY();
    double middle = (top + bottom) / 2;
    var way = new Path2D.Double();
    way.moveTo(upper.getX(), top);
    way.curveTo(upper.getX(), middle, lower.getX(), middle, lower.getX(), bottom);
    way.lineTo(lower.getMaxX(), bottom);
    way.curveTo(lower.getMaxX(), middle, upper.getMaxX(), middle, upper.getMaxX(), top);
    fill(way);
  }

  /// Shows that `enlarged` is what `frame` holds.
  public void zoom(Rectangle2D frame, Rectangle2D enlarged) {
    var beam = new Path2D.Double();
    beam.moveTo(enlarged.getX(), enlarged.getY());
    beam.lineTo(frame.getX(), frame.getMaxY());
    beam.lineTo(frame.getMaxX(), frame.getMaxY());
    beam.lineTo(enlarged.getMaxX(), enlarged.getY());
    in(Palette.BEAM).fill(beam);
  }
}
