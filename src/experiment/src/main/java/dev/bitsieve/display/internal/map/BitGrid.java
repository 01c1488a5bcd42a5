package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import dev.bitsieve.display.Picture;
import java.awt.geom.Rectangle2D;
import java.util.stream.LongStream;

/// A few hundred places as numbered squares, 32 to a row, with a gap after each 8 and each 64.
public record BitGrid(Places places, double left, double top) {
  public static final int MAX_PLACES = 512;

  private static final int COLUMNS = 32;
  private static final int STEP = 20;
  private static final int BYTE_GAP = 4;
  private static final int WORD_GAP = 5;
  private static final int WORD = 64;

  public static final int WIDTH = COLUMNS * STEP + 3 * BYTE_GAP - 2;

  /// A grid that ends at the page's right margin, which leaves room for its rows' labels.
  public static BitGrid at(Places places, double top) {
    return new BitGrid(places, Pen.PAGE - Pen.MARGIN - WIDTH, top);
  }

  /// The grid alone, with its legend.
  public static Picture picture(Places places, String description) {
    double labels = Pen.measure(new BitGrid(places, 0, 0).rowLabel((places.to() - 1) & -WORD));
    var grid = new BitGrid(places, Math.ceil(labels) + Pen.MARGIN + 8, Pen.MARGIN);
    var legend = new Legend(places.states(), WIDTH);
    double bottom = grid.bounds().getMaxY();
    return Pen.draw(
        (int) grid.left + WIDTH + Pen.MARGIN,
        (int) bottom + legend.height(),
        description,
        pen -> {
          grid.draw(pen);
          legend.draw(pen, grid.left, bottom);
        });
  }

  public Rectangle2D bounds() {
    return Pen.box(left, top, WIDTH, square(places.to() - 1).getMaxY() - top);
  }

  public Rectangle2D square(long place) {
    long column = place % COLUMNS;
    long row = place / COLUMNS - places.from() / COLUMNS;
    long words = place / WORD - places.from() / WORD;
    long bytes = column / 8;
    return Pen.box(
        left + (double) (column * STEP + bytes * BYTE_GAP),
        top + (double) (row * STEP + words * WORD_GAP),
        STEP - 2,
        STEP - 2);
  }

  public void draw(Pen pen) {
    for (long row = places.from() & -COLUMNS; row < places.to(); row += COLUMNS) {
      pen.faint().sized(10).ending(rowLabel(row), left - 6, square(row).getMaxY() - 5);
    }
    LongStream.range(places.from(), places.to())
        .forEach(place -> places.drawPlace(pen.sized(8.5), place, square(place)));
    places.marks().forEach(mark -> pen.in(Palette.MARK).stroke(Pen.rounded(square(mark), 1), 2.4));
  }

  /// Squares that hold their whole number leave the label free to name the word.
  private String rowLabel(long row) {
    if (places.to() > 1000 || !places.unit().equals("bit")) {
      return places.label().apply(row);
    }
    return row % WORD == 0 && places.to() > WORD ? "word " + row / WORD : "";
  }
}
