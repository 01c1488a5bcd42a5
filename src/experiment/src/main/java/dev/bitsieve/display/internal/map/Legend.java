package dev.bitsieve.display.internal.map;

import java.util.List;

/// Lines of swatches that say what a picture's colours mean.
public record Legend(List<Places.State> states, double width) {
  private static final int LINE = 18;
  private static final int SWATCH = 11;
  private static final int LONGEST_NAME = 200;

  public int height() {
    double x = 0;
    int lines = 1;
    for (var state : states) {
      if (x + room(state) > width) {
        x = 0;
        lines++;
      }
      x += room(state);
    }
    return lines * LINE + 12;
  }

  /// Returns where its last line ends.
  public double draw(Pen pen, double left, double top) {
    double x = 0;
    double y = top + LINE + 1;
    for (var state : states) {
      if (x + room(state) > width) {
        x = 0;
        y += LINE;
      }
      pen.in(state.colour()).tile(Pen.box(left + x, y - SWATCH + 1, SWATCH, SWATCH));
      pen.text(pen.fit(state.name(), LONGEST_NAME), left + x + SWATCH + 5, y);
      x += room(state);
    }
    return left + x;
  }

  private static double room(Places.State state) {
    return SWATCH + 22 + Math.min(LONGEST_NAME, Pen.measure(state.name()));
  }
}
