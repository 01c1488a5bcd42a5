package dev.bitsieve.display;

import dev.bitsieve.bloom.AllowList;
import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FixedFilter;
import dev.bitsieve.bloom.FuseFilter;
import dev.bitsieve.bloom.GrowingFilter;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.Sizing;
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
    var inner = filter instanceof AllowList list ? list.filter() : filter;
    return inner instanceof FixedFilter fixed && fixed.isOverfull()
        ? card.with(
            new Card.Warning(
                "Overfull: it suits %s, but holds %s. Build a larger one."
                    .formatted(Quantities.count(fixed.capacity(), "key"), fixed.describeKeys())))
        : card;
  }

  private static Card shape(Filter filter) {
    return switch (filter) {
      case BloomFilter classic -> fixed("Bloom filter", "Bits, m", classic);
      case BlockedBloomFilter blocked -> fixed("Blocked Bloom filter", "Bits, m", blocked);
      case CountingBloomFilter counting ->
          fixed("Counting Bloom filter", "Counters, m", counting)
              .figure("Stuck counters", Quantities.count(counting.stuckCounters()));
      case GrowingFilter growing ->
          Card.titled("Growing filter")
              .figure("Bits, m", Quantities.count(growing.bits()))
              .figure("Stages", Quantities.count(growing.stageCount()))
              .figure("Target rate", Quantities.rate(growing.targetRate()));
      case FuseFilter fuse ->
          Card.titled("Binary fuse filter")
              .figure("Bits, m", Quantities.count(fuse.bits()))
              .figure("Fingerprint", Quantities.count(fuse.fingerprintBits(), "bit"));
      case AllowList list ->
          shape(list.filter()).figure("Allow-list", Quantities.count(list.allowedCount(), "key"));
    };
  }

  private static Card fixed(String title, String places, FixedFilter filter) {
    var card =
        Card.titled(title)
            .figure(places, Quantities.count(filter.m()))
            .figure("Hashes, k", Integer.toString(filter.k()));
    return filter.hashing() == Hashing.DEFAULT
        ? card
        : card.figure("Hashing", filter.hashing().toString());
  }

  static Card of(Explanation explanation) {
    var card =
        Card.titled(explanation.toString())
            .figure(
                "Its places",
                explanation.positions().stream()
                    .limit(32)
                    .map(String::valueOf)
                    .collect(Collectors.joining(", ")))
            .figure("Not set", Integer.toString(explanation.clearPositions().size()));
    return withPicture(card, explanation.filter(), explanation.positions());
  }

  /// Adds a picture of the filter's places, with `marks` pointed out.
  public static Card withPicture(Card card, Filter filter, List<Long> marks) {
    var description = filter.toString();
    return switch (filter) {
      case AllowList list -> withPicture(card, list.filter(), marks);
      case CountingBloomFilter counting when counting.m() <= BitGrid.MAX_PLACES ->
          card.with(counters(counting, marks).draw(description));
      case FixedFilter fixed ->
          card.with(places(fixed.m(), fixed::countSet, marks).draw(description, MAP_CELLS, false));
      case GrowingFilter growing ->
          card.with(
              places(growing.bits(), growing::countSet, marks).draw(description, MAP_CELLS, false));
      case FuseFilter fuse ->
          card.with(places(fuse.bits(), fuse::countSet, marks).draw(description, MAP_CELLS, false));
    };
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
