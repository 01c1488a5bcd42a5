package dev.bitsieve.display;

import dev.bitsieve.job.Quantities;
import java.awt.Color;
import java.util.Collections;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;

/// A stretch of a bit array, to be drawn.
///
/// @param countSet how many places from its first argument up to its second are set
/// @param marks places to point out
record Places(
    long from, long to, LongBinaryOperator countSet, List<Long> marks, LongFunction<String> label) {
  private static final int SHADES = 24;

  long length() {
    return to - from;
  }

  /// A grid of numbered bits if they are few, and otherwise a map of at most `maxCells`.
  Picture draw(String description, int maxCells, boolean hilbert) {
    var bitColours = List.of(Palette.CLEAR_BIT, Palette.SET_BIT);
    var bitLegend = Legend.swatches(List.of("clear", "set"), bitColours);
    if (length() <= BitGrid.MAX_PLACES) {
      LongFunction<Color> colour = bit -> bitColours.get((int) countSet.applyAsLong(bit, bit + 1));
      return new BitGrid(
              this, 64, colour, bit -> Long.toString(to <= 1000 ? bit : bit % 64), bitLegend)
          .draw(description);
    }
    var map = new DensityMap(this, maxCells, hilbert);
    List<Double> densities =
        map.eachCell(
            (start, end) -> (double) countSet.applyAsLong(start, end) / (double) (end - start));
    double densest = Collections.max(densities);
    double top = densest > 0.25 || densest == 0 ? 1 : densest;
    var legend =
        map.placesPerCell() == 1
            ? bitLegend
            : Legend.ramp(
                Places::shade,
                Quantities.rate(top)
                    + " set. A cell is "
                    + Quantities.count(map.placesPerCell(), "bit")
                    + ".");
    return map.draw(
        description, densities.stream().map(density -> shade(density / top)).toList(), legend);
  }

  /// Anything above zero gets a clear tint, so that a lone bit among millions still shows.
  private static Color shade(double share) {
    return share == 0
        ? Palette.CLEAR_BIT
        : Palette.blend(
            Palette.CLEAR_BIT, Palette.SET_BIT, 0.2 + 0.8 * Math.rint(share * SHADES) / SHADES);
  }
}
