package dev.bitsieve.display;

import dev.bitsieve.bitmap.BitmapView;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.internal.Mix;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.IntegerFormat;
import java.awt.Color;
import java.util.List;
import java.util.function.LongFunction;

/// Cards of bitmaps and counting bitmaps.
final class BitmapCards {
  private static final int MAP_CELLS = 256 * 256;
  private static final List<String> STATES = List.of("never", "once", "twice", "3 or more");
  private static final List<Color> STATE_COLOURS =
      List.of(Palette.CLEAR_BIT, Palette.SET_BIT, Palette.series(4), Palette.MARK);

  private BitmapCards() {}

  static Card of(BitmapView view) {
    var bitmap = view.bitmap();
    long length = view.to() - view.from();
    long count = bitmap.count(view.from(), view.to());
    LongFunction<String> label = view.asAddresses() ? IntegerFormat.IPV4::text : Quantities::count;
    boolean whole = length == bitmap.size();
    var title =
        whole || length == 0
            ? "Bitmap"
            : "Bitmap, " + label.apply(view.from()) + " to " + label.apply(view.to() - 1);
    var card =
        Card.titled(title)
            .figure("Bits", Quantities.count(length))
            .figure("Set", Quantities.count(count))
            .figure("Density", Quantities.rate((double) count / (double) Math.max(1, length)))
            .figure(whole ? "Memory" : "Whole bitmap", Quantities.bytes(bitmap.bytes()));
    var marks = view.marked().stream().boxed().toList();
    var places = new Places(view.from(), view.to(), bitmap::count, marks, label);
    var description =
        Quantities.count(length, "bit") + ", of which " + Quantities.count(count) + " are set";
    card =
        length == 0 ? card : card.with(places.draw(description, MAP_CELLS, view.onHilbertCurve()));
    for (long value : marks) {
      card =
          card.with(
              "%s is bit %d of word %s: divide by 64, and the remainder is the bit."
                  .formatted(Quantities.count(value), value % 64, Quantities.count(value / 64)));
    }
    return card;
  }

  static Card of(CountingBitmap counts) {
    var histogram = counts.histogram();
    var card = Card.titled("Counting bitmap").figure("Values", Quantities.count(counts.size()));
    for (int times = 0; times < STATES.size(); times++) {
      card = card.figure("Seen " + STATES.get(times), Quantities.count(histogram.seen(times)));
    }
    card = card.figure("Memory", Quantities.bytes(counts.bytes()));
    if (counts.size() == 0) {
      return card;
    }
    var places = new Places(0, counts.size(), (_, _) -> 0, List.of(), Quantities::count);
    var legend = Legend.swatches(STATES, STATE_COLOURS);
    var description = "Values seen: " + histogram;
    if (counts.size() <= BitGrid.MAX_PLACES) {
      return card.with(
          new BitGrid(
                  places,
                  32,
                  value -> STATE_COLOURS.get(counts.countOf(value)),
                  Long::toString,
                  legend)
              .draw(description));
    }
    var map = new DensityMap(places, MAP_CELLS, false);
    var colours = map.eachCell((from, to) -> sampledState(counts, from, to));
    return card.with(map.draw(description, colours, legend))
        .with(
            map.placesPerCell() == 1
                ? "Each cell is one value."
                : "Each cell shows the state of one value picked from its range.");
  }

  /// A blend of four colours would be one mud; a sample keeps each state visible, in its
  /// proportion.
  private static Color sampledState(CountingBitmap counts, long from, long to) {
    return STATE_COLOURS.get(counts.countOf(from + Mix.below(Mix.random(0, from), to - from)));
  }
}
