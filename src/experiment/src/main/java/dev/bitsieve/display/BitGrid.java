package dev.bitsieve.display;

import dev.bitsieve.job.Quantities;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/// A few hundred places as labelled cells, 32 to a row, with a gap after each 8 and each word.
///
/// @param perWord the places in a word, or 0 not to show words
record BitGrid(
    Places places,
    int perWord,
    LongFunction<Color> colour,
    LongFunction<String> text,
    Legend legend) {
  static final int MAX_PLACES = 512;

  private static final int COLUMNS = 32;
  private static final int CELL = 21;
  private static final int BYTE_GAP = 4;
  private static final int WORD_GAP = 7;
  private static final int MARGIN = 10;

  Picture draw(String description) {
    int left =
        MARGIN
            + 12
            + 7
                * rowLabel(rowStart(places.to() - 1) / Math.max(1, perWord) * Math.max(1, perWord))
                    .length();
    int bottom = top(places.to() - 1) + CELL;
    return Picture.draw(
        left + COLUMNS * CELL + 3 * BYTE_GAP + MARGIN,
        bottom + Legend.HEIGHT,
        description,
        pen -> {
          legend.draw(pen, left, bottom + 19);
          for (long row = rowStart(places.from()); row < places.to(); row += COLUMNS) {
            pen.setColor(Palette.FAINT_INK);
            pen.drawString(
                perWord == 0 || row % perWord == 0 || row <= places.from() ? rowLabel(row) : "",
                MARGIN,
                top(row) + 14);
          }
          pen.setFont(pen.getFont().deriveFont(9f));
          LongStream.range(places.from(), places.to()).forEach(place -> drawCell(pen, place, left));
          pen.setColor(Palette.MARK);
          pen.setStroke(new BasicStroke(2.5f));
          places
              .marks()
              .forEach(
                  mark ->
                      pen.drawRoundRect(left + offset(mark) - 1, top(mark) - 1, CELL, CELL, 5, 5));
        });
  }

  private void drawCell(Graphics2D pen, long place, int left) {
    var fill = colour.apply(place);
    var label = text.apply(place);
    int x = left + offset(place);
    pen.setColor(fill);
    pen.fillRoundRect(x, top(place), CELL - 2, CELL - 2, 4, 4);
    pen.setColor(fill.getGreen() > 150 ? Palette.INK : Palette.PAPER);
    pen.drawString(
        label, x + (CELL - 2 - pen.getFontMetrics().stringWidth(label)) / 2f, top(place) + 13f);
  }

  private String rowLabel(long row) {
    return perWord == 0 ? places.label().apply(row) : "word " + Quantities.count(row / perWord);
  }

  private static long rowStart(long place) {
    return place / COLUMNS * COLUMNS;
  }

  private static int offset(long place) {
    int column = (int) (place % COLUMNS);
    return column * CELL + column / 8 * BYTE_GAP;
  }

  private int top(long place) {
    long words = perWord == 0 ? 0 : place / perWord - places.from() / perWord;
    return MARGIN + (int) ((place / COLUMNS - places.from() / COLUMNS) * CELL + words * WORD_GAP);
  }
}
