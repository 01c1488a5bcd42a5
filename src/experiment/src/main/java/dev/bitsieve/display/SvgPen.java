package dev.bitsieve.display;

import java.awt.Font;
import java.awt.Shape;
import java.awt.font.TextLayout;
import java.awt.geom.PathIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;

/// Draws SVG in which a chart's text stays text.
///
/// XChart never draws a string: it fills the string's outline. So this pen is told each text of the
/// chart, and writes the text in place of an outline that is exactly that text's.
final class SvgPen extends SVGGraphics2D {
  private record Text(String words, Font font) {}

  private final Map<List<Integer>, Text> texts = new HashMap<>();

  SvgPen(SVGGeneratorContext context) {
    super(context, false);
  }

  /// Learns a text that is about to be drawn, and returns it.
  String expect(String words, Font font) {
    words
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(line ->
            texts.put(
                profile(new TextLayout(line, font, getFontRenderContext()).getOutline(null), 1),
                new Text(line, font)));
    return words;
  }

  /// The points of an outline on one axis. Across the line of text, they do not depend on spacing.
  private static List<Integer> profile(Shape outline, int axis) {
    var profile = new ArrayList<Integer>();
    var points = new float[6];
    for (var path = outline.getPathIterator(null); !path.isDone(); path.next()) {
      int type = path.currentSegment(points);
      profile.add(type);
      profile.add(type == PathIterator.SEG_CLOSE ? 0 : Math.round(1024 * points[axis]));
    }
    return profile;
  }

  @Override
  public void fill(Shape shape) {
    var level = texts.get(profile(shape, 1));
    var text = level == null ? texts.get(profile(shape, 0)) : level;
    if (text == null) {
      super.fill(shape);
      return;
    }
    var before = getTransform();
    if (level == null) {
      rotate(-Math.PI / 2);
    }
    setFont(text.font);
    drawString(text.words, 0f, 0f);
    setTransform(before);
  }
}
