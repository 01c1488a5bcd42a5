package dev.bitsieve.bench;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.CuckooFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FuseFilter;
import dev.bitsieve.bloom.GrowingFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.bloom.RibbonFilter;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Mix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.fastfilter.bloom.BlockedBloom;
import org.fastfilter.bloom.Bloom;
import org.fastfilter.bloom.count.CountingBloom;
import org.fastfilter.cuckoo.Cuckoo16;
import org.fastfilter.cuckoo.Cuckoo8;
import org.fastfilter.xor.XorFuse8;

/// Bulk builds and lookups at ten bits a key. Every filter must find all its keys; its rate on
/// absent keys stands beside each time.
final class FilterBenchmarks {
  static final int BITS_PER_KEY = 10;
  static final int K = 7;

  /// The rate for which Guava, which cannot be given m and k, chooses ten bits a key and k = 7.
  static final double GUAVA_RATE = 0.00819;

  private static final int MAX_PROBES = 20_000_000;

  /// A built filter, which counts the matches among some keys on a number of threads.
  interface Built<A> {
    long matches(A keys, int threads);
  }

  private record Maker<A>(String name, BiFunction<A, Integer, Built<A>> build) {}

  record KeySets<A>(
      String name, int count, int probes, A present, A absent, A half, A presentSample) {}

  private FilterBenchmarks() {}

  static KeySets<long[]> longKeys(int count) {
    int probes = Math.min(count, MAX_PROBES);
    return new KeySets<>(
        "long keys",
        count,
        probes,
        longs(count, i -> i),
        longs(probes, i -> ~i),
        longs(probes, FilterBenchmarks::either),
        longs(probes, i -> i));
  }

  /// The ends of the range of k, and the other types of filter.
  static void kinds(int count) throws Exception {
    var keys = longKeys(count);
    for (int k : new int[] {1, 30}) {
      long m = 43L * count;
      race(
          "classic, 43 bits a key, k = " + k,
          keys,
          ours(Keys::of, () -> BloomFilter.of(m, k)),
          List.of(new Maker<>("DataSketches", (all, _) -> FilterPeers.sketchOf(all, m, k))));
    }
    race(
        "counting",
        keys,
        ours(Keys::of, () -> CountingBloomFilter.of((long) BITS_PER_KEY * count, K)),
        List.of(
            new Maker<>(
                "FastFilter CountingBloom",
                (all, _) -> FilterPeers.fastCounting(CountingBloom.construct(all, BITS_PER_KEY)))));
    race(
        "fuse",
        keys,
        ours(Keys::of, (all, resources) -> FuseFilter.of(all, 1.0 / 256, 0, resources)),
        List.of(
            new Maker<>(
                "FastFilter XorFuse8", (all, _) -> FilterPeers.fastFuse(XorFuse8.construct(all)))));
    race(
        "growing (no peer has one)",
        keys,
        ours(Keys::of, () -> GrowingFilter.withRate(0.01)),
        List.of());
  }

  /// The rates are those that the peer's fingerprints of 8 and 16 bits give.
  static void cuckoo(int count) throws Exception {
    var keys = longKeys(count);
    race(
        "8-bit cuckoo",
        keys,
        ours(Keys::of, () -> CuckooFilter.forCapacity(count, 0.0295)),
        List.of(
            new Maker<>(
                "FastFilter Cuckoo8", (all, _) -> FilterPeers.fastCuckoo(Cuckoo8.construct(all)))));
    race(
        "16-bit cuckoo",
        keys,
        ours(Keys::of, () -> CuckooFilter.forCapacity(count, 1.16e-4)),
        List.of(
            new Maker<>(
                "FastFilter Cuckoo16",
                (all, _) -> FilterPeers.fastCuckoo(Cuckoo16.construct(all)))));
  }

  /// No Java library has a ribbon filter, so it meets the fuse filters of the same rate.
  static void ribbon(int count) throws Exception {
    Maker<long[]> fuse =
        ours(Keys::of, (all, resources) -> FuseFilter.of(all, 1.0 / 256, 0, resources));
    race(
        "8-bit ribbon",
        longKeys(count),
        ours(Keys::of, (all, resources) -> RibbonFilter.of(all, 1.0 / 256, 0, resources)),
        List.of(
            new Maker<>("bitsieve's fuse filter", fuse.build),
            new Maker<>(
                "FastFilter XorFuse8", (all, _) -> FilterPeers.fastFuse(XorFuse8.construct(all)))));
  }

  static void longs(int count) throws Exception {
    var keys = longKeys(count);
    race(
        "classic",
        keys,
        ours(Keys::of, () -> BloomFilter.of((long) BITS_PER_KEY * count, K)),
        List.of(
            new Maker<>(
                "FastFilter Bloom",
                (all, _) -> FilterPeers.fastClassic(Bloom.construct(all, BITS_PER_KEY))),
            new Maker<>(
                "DataSketches",
                (all, _) -> FilterPeers.sketchOf(all, (long) BITS_PER_KEY * count, K))));
    race(
        "blocked",
        keys,
        ours(Keys::of, () -> BlockedBloomFilter.of((long) BITS_PER_KEY * count)),
        List.of(
            new Maker<>(
                "FastFilter BlockedBloom",
                (all, _) -> FilterPeers.fastBlocked(BlockedBloom.construct(all, BITS_PER_KEY)))));
  }

  static void strings(int count) throws Exception {
    int probes = Math.min(count, MAX_PROBES / 4);
    var present = strings(count, i -> i);
    var keys =
        new KeySets<>(
            "String keys",
            count,
            probes,
            present,
            strings(probes, i -> ~i),
            strings(probes, FilterBenchmarks::either),
            Arrays.copyOf(present, probes));
    var peers =
        new ArrayList<Maker<String[]>>(
            List.of(new Maker<>("DataSketches", (all, _) -> FilterPeers.sketchOf(all))));
    if (count <= MAX_PROBES) {
      peers.add(new Maker<>("Guava", (all, _) -> FilterPeers.guavaOf(all)));
    }
    race(
        "classic",
        keys,
        ours(Keys::of, () -> BloomFilter.of((long) BITS_PER_KEY * count, K)),
        peers);
    race(
        "blocked (no peer has one for strings)",
        keys,
        ours(Keys::of, () -> BlockedBloomFilter.of((long) BITS_PER_KEY * count)),
        List.of());
  }

  /// Key number `i` or an absent one, in an order that a branch predictor cannot learn.
  static long either(long i) {
    return Mix.random(7, i) < 0 ? i : ~i;
  }

  private static long[] longs(int count, LongUnaryOperator number) {
    return LongStream.range(0, count).map(number).map(Mix::mix).toArray();
  }

  private static String[] strings(int count, LongUnaryOperator number) {
    return LongStream.range(0, count)
        .map(number)
        .mapToObj(FilterBenchmarks::string)
        .toArray(String[]::new);
  }

  static String string(long number) {
    return "user-" + Long.toHexString(Mix.mix(number));
  }

  private static <A> Maker<A> ours(Function<A, Keys> asKeys, Supplier<MutableFilter> empty) {
    return ours(
        asKeys,
        (all, resources) -> {
          var filter = empty.get();
          filter.addAll(all, resources);
          return filter;
        });
  }

  private static <A> Maker<A> ours(
      Function<A, Keys> asKeys, BiFunction<Keys, Resources, Filter> build) {
    return new Maker<>(
        "bitsieve",
        (all, threads) -> {
          var filter = build.apply(asKeys.apply(all), Resources.defaults().withThreads(threads));
          return (keys, readers) ->
              filter.countMatches(asKeys.apply(keys), Resources.defaults().withThreads(readers));
        });
  }

  private static <A> void race(String kind, KeySets<A> keys, Maker<A> ours, List<Maker<A>> peers)
      throws Exception {
    boolean small = keys.count < 1_000_000;
    var title = "%s, %s %s: ".formatted(kind, Quantities.count(keys.count), keys.name);
    var built = new LinkedHashMap<String, Built<A>>();
    var builds = new Race(title + "build", keys.count);
    BiConsumer<Maker<A>, Integer> enter =
        (maker, threads) ->
            builds.add(
                maker.name + ", " + Quantities.count(threads, "thread"),
                clock -> {
                  var filter = clock.time(() -> maker.build.apply(keys.present, threads));
                  built.put(maker.name, filter);
                  var rate = Quantities.rate((double) filter.matches(keys.absent, 1) / keys.probes);
                  return new Race.Note(
                      filter.matches(keys.presentSample, 1) + " present keys found",
                      "rate " + rate);
                });
    enter.accept(ours, Workbench.CORES);
    enter.accept(ours, 1);
    peers.forEach(peer -> enter.accept(peer, 1));
    builds.run(small ? 15 : 0, small ? 15 : 3);

    for (int threads : new int[] {Workbench.CORES, 1}) {
      for (boolean half : new boolean[] {false, true}) {
        var lookups =
            new Race(
                title
                    + (half ? "half present, " : "absent, ")
                    + Quantities.count(threads, "thread")
                    + " each",
                keys.probes);
        built.forEach((name, filter) ->
            lookups.add(
                name,
                clock -> {
                  long matches =
                      clock.time(() -> filter.matches(half ? keys.half : keys.absent, threads));
                  double share = (double) matches / keys.probes;
                  return new Race.Note(
                      Math.abs(share - (half ? 0.5 : 0)) < 0.04 ? "as expected" : share,
                      Quantities.rate(share) + " matched");
                }));
        lookups.run(small ? 15 : 0, small ? 25 : 3);
      }
    }
  }
}
