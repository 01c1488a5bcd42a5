package dev.bitsieve.display;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import java.util.function.DoubleFunction;

/// A line under a picture that says what its colours mean.
interface Legend {
  int HEIGHT = 30;
  int SWATCH = 12;

  /// Draws from `x`, on the baseline `y`.
  void draw(Graphics2D pen, int x, int y);

  static Legend swatches(List<String> names, List<Color> colours) {
    return (pen, left, y) -> {
      int x = left;
      for (int i = 0; i < names.size(); i++) {
        pen.setColor(colours.get(i));
        pen.fillRect(x, y - SWATCH + 1, SWATCH, SWATCH);
        pen.setColor(Palette.INK);
        pen.drawString(names.get(i), x + SWATCH + 5, y);
        x += SWATCH + 22 + pen.getFontMetrics().stringWidth(names.get(i));
      }
    };
  }

  /// A scale of shades for the shares from 0 to 1.
  static Legend ramp(DoubleFunction<Color> shade, String topLabel) {
    return (pen, x, y) -> {
      int steps = 10;
      pen.setColor(Palette.INK);
      pen.drawString("0", x, y);
      pen.drawString(topLabel, x + SWATCH * (steps + 2) + 6, y);
      for (int step = 0; step <= steps; step++) {
        pen.setColor(shade.apply((double) step / steps));
        pen.fillRect(x + SWATCH * (step + 1), y - SWATCH + 1, SWATCH, SWATCH);
      }
    };
  }
}
