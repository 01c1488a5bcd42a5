package dev.bitsieve.display;

import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Overlap;
import dev.bitsieve.sets.Overlap.Region;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.util.Comparator;
import java.util.List;

/// An overlap as a row for each region, the largest first: dots for its inputs, and a bar for its
/// keys. Unlike circles, this is true to scale for any number of inputs.
final class OverlapPicture {
  static final int MAX_REGIONS = 24;

  private static final int WIDTH = 620;
  private static final int STEP = 22;
  private static final int DOT = 12;
  private static final int TOP = 28;
  private static final int LEFT = 20;
  private static final int LABEL_WIDTH = 170;

  private OverlapPicture() {}

  static Picture of(Overlap overlap) {
    var regions =
        overlap.regions().stream()
            .sorted(Comparator.comparingLong(Region::keys).reversed())
            .limit(MAX_REGIONS)
            .toList();
    var largest = regions.getFirst();
    return Picture.draw(
        WIDTH,
        TOP + STEP * regions.size() + 6,
        "The keys that are in exactly which inputs. The most, %s, are in just %s."
            .formatted(Quantities.count(largest.keys()), largest.letters()),
        pen -> paint(pen, overlap, regions));
  }

  private static void paint(Graphics2D pen, Overlap overlap, List<Region> regions) {
    int inputs = overlap.inputs().size();
    int barsLeft = LEFT + STEP * inputs;
    for (int input = 0; input < inputs; input++) {
      var letter = Overlap.letter(input);
      pen.drawString(
          letter, LEFT + STEP * input - pen.getFontMetrics().stringWidth(letter) / 2, 18);
    }
    pen.setColor(Palette.FAINT_INK);
    pen.drawString("keys in exactly these inputs", barsLeft, 18);
    double scale = (WIDTH - barsLeft - LABEL_WIDTH) / (double) regions.getFirst().keys();
    for (int row = 0; row < regions.size(); row++) {
      var region = regions.get(row);
      int y = TOP + STEP * row + STEP / 2;
      paintDots(pen, region, inputs, y);
      int length = (int) Math.max(1, Math.round(scale * (double) region.keys()));
      pen.setColor(Palette.SET_BIT);
      pen.fillRect(barsLeft, y - 7, length, 14);
      pen.setColor(Palette.INK);
      var share = Quantities.rate((double) region.keys() / (double) overlap.total());
      pen.drawString(
          Quantities.count(region.keys()) + "  (" + share + ")", barsLeft + length + 6, y + 4);
    }
  }

  private static void paintDots(Graphics2D pen, Region region, int inputs, int y) {
    for (int input = 0; input < inputs; input++) {
      pen.setColor(region.includes(input) ? Palette.INK : Palette.GRID);
      pen.fillOval(LEFT + STEP * input - DOT / 2, y - DOT / 2, DOT, DOT);
    }
    int first = Integer.numberOfTrailingZeros(region.members());
    int last = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(region.members());
    pen.setColor(Palette.INK);
    pen.setStroke(new BasicStroke(2));
    pen.drawLine(LEFT + STEP * first, y, LEFT + STEP * last, y);
  }
}
