package dev.bitsieve.display;

import java.awt.Color;
import java.util.List;
import java.util.function.IntBinaryOperator;

/// The colours of every picture and chart. The hues are Okabe and Ito's colour-blind-safe set.
public final class Palette {
  public static final Color PAPER = Color.WHITE;
  public static final Color INK = new Color(0x222B35);
  public static final Color FAINT_INK = new Color(0x5F6B78);
  public static final Color GRID = new Color(0xDDE2E8);
  public static final Color CLEAR_BIT = new Color(0xEEF1F5);
  public static final Color SET_BIT = new Color(0x0B4F8F);
  public static final Color MARK = new Color(0xD55E00);

  public static final Color BEAM = new Color(0xFCE8D6);
  public static final Color BAR = new Color(0x9CC3E0);
  public static final Color GOOD = new Color(0x00805E);

  private static final List<Color> SERIES =
      List.of(
          new Color(0x0072B2),
          MARK,
          new Color(0x009E73),
          new Color(0xCC79A7),
          new Color(0xE69F00),
          new Color(0x56B4E9),
          INK);

  private Palette() {}

  /// The colour that lies `share` of the way from one to another.
  public static Color blend(Color from, Color to, double share) {
    IntBinaryOperator mix = (a, b) -> (int) Math.round(a + share * (b - a));
    return new Color(
        mix.applyAsInt(from.getRed(), to.getRed()),
        mix.applyAsInt(from.getGreen(), to.getGreen()),
        mix.applyAsInt(from.getBlue(), to.getBlue()));
  }

  /// The colour of a named part, which is never that of a mark. After six, they come paler.
  public static Color part(int index) {
    int hues = SERIES.size() - 1;
    int round = index / hues;
    return blend(series(index % hues == 0 ? 0 : index % hues + 1), PAPER, 0.3 * (round % 3));
  }

  /// The colour of a chart's series, counted from 0.
  public static Color series(int index) {
    return SERIES.get(index % SERIES.size());
  }
}
