package dev.bitsieve.display;

import dev.bitsieve.bloom.AllowList;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FixedFilter;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;

/// Cards of filters.
public final class FilterCards {
  private static final int MAP_CELLS = 256 * 64;

  private FilterCards() {}

  static Card of(Filter filter) {
    return withPicture(figures(filter), filter, List.of());
  }

  /// A filter's figures and warnings, with no picture.
  public static Card figures(Filter filter) {
    var card =
        shape(filter)
            .figure("Memory", Quantities.bytes(Math.ceilDiv(filter.bits(), 8)))
            .figure("Fill", Quantities.rate(filter.fill()))
            .figure("Holds", filter.describeKeys())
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

  private static Card shape(Filter filter) {
    var card = Card.titled(filter.type().title());
    for (var figure : filter.figures()) {
      card = card.figure(figure.label(), figure.value());
    }
    return card;
  }

  static Card of(Explanation explanation) {
    var card =
        Card.titled(explanation.toString())
            .figure(
                "Its places",
                explanation.positions().stream()
                    .limit(32)
                    .map(String::valueOf)
                    .collect(Collectors.joining(", ")));
    if (explanation.filter() instanceof FixedFilter) {
      card = card.figure("Not set", Integer.toString(explanation.clearPositions().size()));
    }
    return withPicture(card, explanation.filter(), explanation.positions());
  }

  /// Adds a picture of the filter's places, with `marks` pointed out.
  public static Card withPicture(Card card, Filter filter, List<Long> marks) {
    if (filter instanceof AllowList list) {
      return withPicture(card, list.filter(), marks);
    }
    if (filter instanceof CountingBloomFilter counting && counting.m() <= BitGrid.MAX_PLACES) {
      return card.with(counters(counting, marks).draw(filter.toString()));
    }
    return filter.places() == 0
        ? card
        : card.with(
            places(filter.places(), filter::countSet, marks)
                .draw(filter.toString(), MAP_CELLS, false));
  }

  private static Places places(long length, LongBinaryOperator countSet, List<Long> marks) {
    return new Places(0, length, countSet, marks, Quantities::count);
  }

  private static BitGrid counters(CountingBloomFilter filter, List<Long> marks) {
    var colours = List.of(Palette.CLEAR_BIT, Palette.SET_BIT, Palette.INK);
    return new BitGrid(
        places(filter.m(), filter::countSet, marks),
        0,
        place ->
            colours.get(
                filter.counter(place) == CountingBloomFilter.FULL
                    ? 2
                    : Math.min(1, filter.counter(place))),
        place -> Integer.toString(filter.counter(place)),
        Legend.swatches(List.of("count 0", "in use", "stuck at 15"), colours));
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
