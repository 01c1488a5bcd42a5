package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;
import java.awt.Color;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Places counted in cells, each of which holds the same power of two of them.
public final class Rung {
  final Places places;
  final long perCell;
  final int cells;
  private final long[][] counts;

  Rung(Places places, int maxCells) {
    this.places = places;
    perCell = 1L << exponent(Math.ceilDiv(places.length(), maxCells));
    cells = (int) Math.ceilDiv(places.length(), perCell);
    counts =
        IntStream.range(0, cells)
            .parallel()
            .mapToObj(cell -> places.census().count(start(cell), start(cell + 1)))
            .toArray(long[][]::new);
  }

  /// That of the least power of two which is at least `count`.
  static int exponent(long count) {
    return Long.SIZE - Long.numberOfLeadingZeros(count - 1);
  }

  long start(int cell) {
    return Math.min(places.to(), places.from() + cell * perCell);
  }

  int cellOf(long place) {
    return (int) ((place - places.from()) / perCell);
  }

  /// The places in some cells that are in each state but the first.
  long[] counts(int fromCell, int toCell) {
    long[] sums = new long[places.states().size() - 1];
    for (int cell = fromCell; cell < Math.min(cells, toCell); cell++) {
      for (int state = 0; state < sums.length; state++) {
        sums[state] += counts[cell][state];
      }
    }
    return sums;
  }

  long used(int fromCell, int toCell) {
    return Arrays.stream(counts(fromCell, toCell)).sum();
  }

  double density(int fromCell, int toCell) {
    return (double) used(fromCell, toCell) / (double) (start(toCell) - start(fromCell));
  }

  /// Where to zoom in: on a mark or else, so that there is something to see, on the middle one of
  /// the cells that are partly used, or of those at the edge of a run.
  long focus() {
    if (!places.marks().isEmpty()) {
      return places.marks().getFirst();
    }
    int[] used = IntStream.range(0, cells).filter(cell -> used(cell, cell + 1) > 0).toArray();
    int[] mixed = IntStream.of(used).filter(this::isMixed).toArray();
    int[] best = mixed.length > 0 ? mixed : IntStream.of(used).filter(this::isEdge).toArray();
    return start(best.length > 0 ? best[best.length / 2] : cells / 2);
  }

  private boolean isMixed(int cell) {
    return LongStream.of(counts[cell]).noneMatch(count -> count == start(cell + 1) - start(cell));
  }

  private boolean isEdge(int cell) {
    return !Arrays.equals(counts[cell], counts[Math.max(0, cell - 1)])
        || !Arrays.equals(counts[cell], counts[Math.min(cells - 1, cell + 1)]);
  }

  /// Of two states, the shade of a cell's density. Of more, a blend would be one mud, so it takes
  /// the colour of one used place, picked at random, and is the paler the emptier it is.
  Color colour(int cell) {
    double density = density(cell, cell + 1);
    if (density == 0 || (places.hasTwoStates() && perCell > 1)) {
      return DensityScale.colour(density);
    }
    long picked = Mix.below(Mix.random(0, cell), used(cell, cell + 1));
    int state = 0;
    for (; picked >= counts[cell][state]; state++) {
      picked -= counts[cell][state];
    }
    double strength = 0.25 + 0.75 * Math.rint(8 * Math.sqrt(density)) / 8;
    return Palette.blend(Palette.CLEAR_BIT, places.states().get(state + 1).colour(), strength);
  }

  String describeCell() {
    return "a cell is "
        + describe(perCell)
        + (perCell == 1 || places.hasTwoStates() ? "" : ", pale if few are used");
  }

  String describe(long count) {
    return Quantities.count(count, places.unit());
  }
}
