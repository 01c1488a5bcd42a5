package dev.bitsieve.display;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.BitmapView;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.display.internal.map.Ladder;
import dev.bitsieve.display.internal.map.Places;
import dev.bitsieve.display.internal.map.Places.State;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.IntegerFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/// Cards of bitmaps and counting bitmaps.
final class BitmapCards {
  private static final List<State> COUNTS =
      List.of(
          new State("never seen", Palette.CLEAR_BIT),
          new State("seen once", Palette.series(4)),
          new State("seen twice", Palette.series(5)),
          new State("seen 3 times or more", Palette.SET_BIT));

  private static final List<State> OVERLAID =
      List.of(
          new State("in neither", Palette.CLEAR_BIT),
          new State("only in A", Palette.series(5)),
          new State("in both", Palette.SET_BIT),
          new State("only in B", Palette.series(4)));

  private BitmapCards() {}

  static Card of(BitmapView view) {
    var places = places(view);
    var ladder = new Ladder(places, view.onHilbertCurve());
    long[] totals = ladder.totals();
    var label = places.label();
    boolean whole = places.length() == view.bitmap().size();
    var range =
        whole || places.length() == 0
            ? ""
            : ", " + label.apply(view.from()) + " to " + label.apply(view.to() - 1);
    var card =
        view.overlaid().isPresent()
            ? overlayFigures(Card.titled("Two bitmaps" + range), totals, places.length())
            : figures(Card.titled("Bitmap" + range), totals, places.length())
                .figure(whole ? "Memory" : "Whole bitmap", Quantities.bytes(view.bitmap().bytes()));
    var description =
        "%s, with %s set"
            .formatted(
                Quantities.count(places.length(), "bit"),
                Quantities.count(LongStream.of(totals).sum()));
    card = places.length() == 0 ? card : card.with(ladder.draw(description));
    for (long value : places.marks()) {
      card =
          card.with(
              "%s is %s. It is bit %d of word %d: divide by 64, and the remainder is the bit."
                  .formatted(
                      label.apply(value), describe(view, places, value), value % 64, value / 64));
    }
    return card;
  }

  private static String describe(BitmapView view, Places places, long value) {
    if (view.overlaid().isPresent()) {
      return places.stateOf(value).name();
    }
    return view.bitmap().contains(value) ? "set" : "clear";
  }

  private static Card figures(Card card, long[] totals, long length) {
    long set = LongStream.of(totals).sum();
    return card.figure("Size", Quantities.count(length, "bit"))
        .figure("Bits set", Quantities.count(set) + " of them")
        .figure("Density", Quantities.rate((double) set / (double) Math.max(1, length)));
  }

  private static Card overlayFigures(Card card, long[] totals, long length) {
    double byChance =
        (double) (totals[0] + totals[1]) * (double) (totals[2] + totals[1]) / (double) length;
    return card.figure("Only in A", Quantities.count(totals[0], "value"))
        .figure("Only in B", Quantities.count(totals[2], "value"))
        .figure("In both", Quantities.count(totals[1], "value"))
        .figure("Chance would put in both", Quantities.count(Math.round(byChance), "value"));
  }

  private static Places places(BitmapView view) {
    var places =
        view.overlaid()
            .map(other -> overlay(view, other))
            .orElseGet(() ->
                view.parts().isEmpty()
                    ? Places.bits(view.from(), view.to(), view.bitmap()::count)
                    : parts(view))
            .marking(view.marked().stream().boxed().toList());
    return view.asAddresses()
        ? places.labelled(IntegerFormat.IPV4::text, value -> Long.toString(value % 256))
        : places;
  }

  private static Places overlay(BitmapView view, Bitmap other) {
    return Places.of(
        view.from(),
        view.to(),
        "value",
        OVERLAID,
        (from, to) -> countOverlaid(view.bitmap(), other, from, to));
  }

  private static long[] countOverlaid(Bitmap a, Bitmap b, long from, long to) {
    long inBoth = a.andCount(b, from, to);
    return new long[] {a.count(from, to) - inBoth, inBoth, b.count(from, to) - inBoth};
  }

  private static Places parts(BitmapView view) {
    var parts = view.parts();
    var states = new ArrayList<>(List.of(Places.BITS.getFirst()));
    parts.forEach(part -> states.add(new State(part.name(), Palette.part(states.size() - 1))));
    Places.Census named =
        (from, to) ->
            parts.stream()
                .mapToLong(part ->
                    view.bitmap()
                        .count(Math.clamp(part.from(), from, to), Math.clamp(part.to(), from, to)))
                .toArray();
    Places.Census all =
        (from, to) -> {
          long[] counts = named.count(from, to);
          long others = view.bitmap().count(from, to) - LongStream.of(counts).sum();
          return LongStream.concat(LongStream.of(counts), LongStream.of(others)).toArray();
        };
    boolean hasOthers = all.count(view.from(), view.to())[parts.size()] > 0;
    if (hasOthers) {
      states.add(new State("other set bits", Palette.FAINT_INK));
    }
    return Places.of(view.from(), view.to(), "bit", states, hasOthers ? all : named);
  }

  static Card of(CountingBitmap counts) {
    Places.Census census =
        (from, to) -> {
          var seen = counts.histogram(from, to);
          return new long[] {seen.once(), seen.twice(), seen.threeOrMore()};
        };
    var ladder = new Ladder(Places.of(0, counts.size(), "value", COUNTS, census), false);
    long[] totals = ladder.totals();
    long never = counts.size() - LongStream.of(totals).sum();
    var card =
        Card.titled("Counting bitmap")
            .figure("Never seen", Quantities.count(never, "value"))
            .figure("Seen once", Quantities.count(totals[0], "value"))
            .figure("Seen twice", Quantities.count(totals[1], "value"))
            .figure("Seen 3 times or more", Quantities.count(totals[2], "value"))
            .figure("Memory", Quantities.bytes(counts.bytes()));
    return counts.size() == 0
        ? card
        : card.with(
            ladder.draw(
                "How often each of " + Quantities.count(counts.size(), "value") + " was seen"));
  }
}
