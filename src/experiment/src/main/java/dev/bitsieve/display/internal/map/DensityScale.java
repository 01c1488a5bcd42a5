package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import java.awt.Color;
import java.util.List;

/// The one scale from a density to a colour, the same in every picture. Its first half is
/// logarithmic, from a millionth to a tenth, and its second linear. Only an empty cell is grey, so
/// a lone bit among millions still shows.
public final class DensityScale {
  static final int HEIGHT = 44;

  private static final double KNEE = 0.1;
  private static final int DECADES = 5;
  private static final int SHADES = 96;
  private static final int WIDTH = 400;
  private static final List<Color> STOPS =
      List.of(
          new Color(0xF5C84C),
          new Color(0xA8D06A),
          new Color(0x5CC4B4),
          new Color(0x3590C8),
          Palette.SET_BIT);

  private DensityScale() {}

  /// Where a density above zero lies on the scale, from 0 to 1.
  static double position(double density) {
    return density >= KNEE
        ? 0.5 + 0.5 * (density - KNEE) / (1 - KNEE)
        : Math.max(0, 0.5 + 0.5 * Math.log10(density / KNEE) / DECADES);
  }

  public static Color colour(double density) {
    return density == 0 ? Palette.CLEAR_BIT : shade(position(density));
  }

  private static Color shade(double position) {
    double at = Math.rint(position * SHADES) / SHADES * (STOPS.size() - 1);
    int stop = Math.min((int) at, STOPS.size() - 2);
    return Palette.blend(STOPS.get(stop), STOPS.get(stop + 1), at - stop);
  }

  static void draw(Pen pen, String title, double x, double top) {
    double left = pen.text(title, x, top + 18) + 18;
    var small = pen.faint().sized(9.5);
    pen.in(Palette.CLEAR_BIT).tile(Pen.box(left, top + 9, 22, 10));
    small.centred("none", left + 11, top + 33);
    left += 76;
    for (int step = 0; step < WIDTH; step++) {
      pen.in(shade((double) step / WIDTH)).tile(Pen.box(left + step, top + 9, 1, 10));
    }
    double[] ticks = {1e-6, 1e-4, 1e-3, 0.01, 0.1, 0.25, 0.5, 0.75, 1};
    var labels =
        List.of("1 in a million", "0.01%", "0.1%", "1%", "10%", "25%", "50%", "75%", "all");
    for (int i = 0; i < ticks.length; i++) {
      double at = left + WIDTH * position(ticks[i]);
      small.line(at, top + 19, at, top + 22);
      small.centred(labels.get(i), at, top + 33);
    }
  }
}
