package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import dev.bitsieve.display.Picture;
import dev.bitsieve.job.Quantities;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/// Any number of places as a ladder of zooms: the whole range, then what is framed in each rung,
/// down to numbered places. Beside each rung is its [Spread]. A few places need only their grid.
public final class Ladder {
  private static final int TOP_CELLS = 8192;

  /// The last rung above the grid shows 2^11 single places, and a step enlarges up to 2^7 times.
  private static final int LAST_EXPONENT = 11;

  private static final int MAX_STEP = 7;
  private static final int NUMBERED = 64;
  private static final int TOP = 44;
  private static final int GAP = 50;
  private static final int SPREAD_LEFT = Pen.MARGIN + Atlas.WIDTH + 30;

  private final Places whole;
  private final List<Atlas> maps = new ArrayList<>();

  /// Counts the places, in one pass over them.
  public Ladder(Places whole, boolean onHilbertCurve) {
    this.whole = whole;
    if (whole.length() <= BitGrid.MAX_PLACES) {
      return;
    }
    maps.add(
        onHilbertCurve
            ? new HilbertMap(new Rung(whole, HilbertMap.MAX_CELLS), Pen.MARGIN, TOP)
            : new Band(new Rung(whole, TOP_CELLS), Pen.MARGIN, TOP));
    int excess = whole.length() <= TOP_CELLS ? 0 : Rung.exponent(whole.length()) - LAST_EXPONENT;
    int steps = Math.ceilDiv(excess, MAX_STEP);
    for (int left = steps - 1; left >= 0; left--) {
      var part = nextPart(1L << (LAST_EXPONENT + excess * left / steps));
      maps.add(new Band(new Rung(part, 1 << LAST_EXPONENT), Pen.MARGIN, nextTop()));
    }
  }

  /// At the end of the range it steps back, so that no rung is a stub.
  private Places nextPart(long length) {
    var above = maps.getLast().rung();
    long from = above.places.from();
    long start = from + (above.focus() - from) / length * length;
    long latest = from + Math.ceilDiv(above.places.length() - length, NUMBERED) * NUMBERED;
    return above.places.part(Math.max(from, Math.min(start, latest)), length);
  }

  private double nextTop() {
    return maps.getLast().bounds().getMaxY() + GAP;
  }

  /// How many places are in each state but the first.
  public long[] totals() {
    return maps.isEmpty()
        ? whole.census().count(whole.from(), whole.to())
        : maps.getFirst().rung().counts(0, Integer.MAX_VALUE);
  }

  public Picture draw(String description) {
    if (maps.isEmpty()) {
      return BitGrid.picture(whole, description);
    }
    var grid = BitGrid.at(nextPart(NUMBERED), nextTop());
    double bottom = grid.bounds().getMaxY() + 4;
    var legend = new Legend(whole.states(), Pen.PAGE - 2 * Pen.MARGIN);
    boolean shaded = whole.hasTwoStates() && maps.getFirst().rung().perCell > 1;
    return Pen.draw(
        Pen.PAGE,
        (int) bottom + (shaded ? DensityScale.HEIGHT : legend.height()),
        "%s, in %d zooms. From afar it is %s."
            .formatted(description, maps.size() + 1, maps.getFirst().spread().verdict()),
        pen -> {
          for (int i = 0; i < maps.size(); i++) {
            boolean last = i == maps.size() - 1;
            drawRung(
                pen,
                maps.get(i),
                last ? grid.places() : maps.get(i + 1).rung().places,
                last ? grid.bounds() : maps.get(i + 1).bounds());
          }
          Spread.drawKey(pen, SPREAD_LEFT, 18);
          pen.faint().sized(10).text(reading(), Pen.MARGIN, 18);
          caption(pen, grid.places(), "", grid.bounds());
          grid.draw(pen);
          if (shaded) {
            var title = "Share of a cell that is " + whole.states().getLast().name();
            DensityScale.draw(pen, title, Pen.MARGIN, bottom);
          } else {
            legend.draw(pen, Pen.MARGIN, bottom);
          }
        });
  }

  private String reading() {
    return "Each orange frame is enlarged below it. "
        + (maps.getFirst() instanceof HilbertMap
            ? "On the Hilbert curve, a square starts at its label."
            : "Cells run downwards, then to the right.");
  }

  private void drawRung(Pen pen, Atlas map, Places framed, Rectangle2D enlarged) {
    var frame = map.outline(framed);
    var seen = frame.getBounds2D();
    var bounds = map.bounds();
    pen.zoom(Pen.box(seen.getX(), bounds.getMaxY(), seen.getWidth(), 0), enlarged);
    map.draw(pen);
    if (map instanceof HilbertMap) {
      pen.in(Palette.MARK)
          .line(seen.getCenterX(), seen.getMaxY(), seen.getCenterX(), bounds.getMaxY());
    }
    pen.in(Palette.MARK).frame(frame);
    caption(pen, map.rung().places, map.scale(), bounds);
    double width = Pen.PAGE - Pen.MARGIN - SPREAD_LEFT;
    map.spread()
        .draw(pen, Pen.box(SPREAD_LEFT, bounds.getY(), width, Math.min(96, bounds.getHeight())));
  }

  private void caption(Pen pen, Places places, String scale, Rectangle2D bounds) {
    var size = Quantities.count(places.length(), places.unit());
    var title = places.length() == whole.length() ? "All " + size : size;
    double width = pen.bold().width(title) + (scale.isEmpty() ? 0 : 8 + pen.width(scale));
    double y = bounds.getY() - 6;
    double end = pen.bold().text(title, bounds.getCenterX() - width / 2, y);
    pen.faint().text(scale, end + 8, y);
  }
}
