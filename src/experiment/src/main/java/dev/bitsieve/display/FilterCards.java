package dev.bitsieve.display;

import dev.bitsieve.bloom.AllowList;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.CuckooFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FixedFilter;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.bloom.StaticFilter;
import dev.bitsieve.display.internal.map.Ladder;
import dev.bitsieve.display.internal.map.Places;
import dev.bitsieve.display.internal.map.Places.State;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.job.Quantities;
import java.util.List;

/// Cards of filters.
public final class FilterCards {

  private FilterCards() {}

  static Card of(Filter filter) {
    var card = figures(filter);
    return filter.places() == 0
        ? card
        : card.with(new Ladder(places(filter), false).draw(filter.toString()));
  }

  /// A filter's figures and warnings, with no picture.
  public static Card figures(Filter filter) {
    var card =
        shape(filter)
            .figure("Memory", Quantities.bytes(Math.ceilDiv(filter.bits(), 8)))
            .figure("Fill", Quantities.rate(filter.fill()))
            .figure(
                countsKeys(filter) ? "Holds" : "Keys, guessed from the fill",
                countsKeys(filter)
                    ? Quantities.count(Math.round(filter.estimatedKeys()), "key")
                    : filter.describeKeys())
            .figure("False positive rate", Quantities.rate(filter.currentRate()));
    var form = filter.keyForm().orElse(KeyForm.PLAIN);
    if (!form.equals(KeyForm.PLAIN)) {
      card = card.figure("Keys are read", filter.describeKeyForm());
    }
    var inner = filter instanceof AllowList list ? list.filter() : filter;
    return inner instanceof FixedFilter fixed && fixed.isOverfull()
        ? card.with(
            new Card.Warning(
                "Overfull: it suits %s, but holds %s. Build a larger one."
                    .formatted(Quantities.count(fixed.capacity(), "key"), fixed.describeKeys())))
        : card;
  }

  private static boolean countsKeys(Filter filter) {
    return filter instanceof AllowList list
        ? countsKeys(list.filter())
        : filter instanceof StaticFilter || filter instanceof CuckooFilter;
  }

  private static Card shape(Filter filter) {
    var card = Card.titled(filter.type().title());
    for (var figure : filter.figures()) {
      card = card.figure(figure.label(), figure.value());
    }
    return card;
  }

  /// A filter's table, as its pictures show it.
  static Places places(Filter filter) {
    long length = filter.places();
    Places.Census used = (from, to) -> new long[] {filter.countSet(from, to)};
    return switch (filter) {
      case AllowList list -> places(list.filter());
      case CountingBloomFilter counting ->
          Places.of(0, length, "counter", inUse("zero", "above zero"), used)
              .labelled(Long::toString, place -> Integer.toString(counting.counter(place)));
      case CuckooFilter _ -> Places.of(0, length, "slot", inUse("empty", "in use"), used);
      default -> Places.bits(0, length, filter::countSet);
    };
  }

  private static List<State> inUse(String unused, String used) {
    return List.of(new State(unused, Palette.CLEAR_BIT), new State(used, Palette.SET_BIT));
  }

  static Card of(Sizing.Solution size) {
    return Card.titled("Bloom filter size")
        .figure("Keys, n", Quantities.count(size.n()))
        .figure("Bits, m", Quantities.count(size.m()))
        .figure("Hashes, k", Integer.toString(size.k()))
        .figure("Exact rate, p", Quantities.rate(size.rate()))
        .figure("Bits a key", Quantities.digits(size.bitsPerKey()))
        .figure("Memory", Quantities.bytes(Math.ceilDiv(size.m(), 8)));
  }
}
