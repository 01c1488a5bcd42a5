package dev.bitsieve.bench;

import static dev.bitsieve.bench.FilterBenchmarks.BITS_PER_KEY;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.function.Supplier;

/// Classic and blocked filters against Boost.Bloom's bulk mode, on a ladder of sizes. Boost runs in
/// a process of its own, which times itself and waits for its turn.
final class BoostBenchmark implements AutoCloseable {
  private static final List<Integer> SIZES =
      List.of(100_000, 300_000, 1_000_000, 3_000_000, 10_000_000, 30_000_000, 100_000_000);

  private final FilterBenchmarks.KeySets<long[]> keys;
  private final long bits;
  private final Process boost;
  private final PrintWriter orders;
  private final Scanner replies;
  private MutableFilter built = BloomFilter.of(1, 1);

  private BoostBenchmark(String driver, int count) throws Exception {
    keys = FilterBenchmarks.longKeys(count);
    bits = (long) BITS_PER_KEY * count;
    var builder = new ProcessBuilder(driver, "" + count, "" + keys.probes(), "" + bits);
    // Like the JVM, it gets huge pages, and keeps the memory that it has touched.
    builder
        .environment()
        .put(
            "GLIBC_TUNABLES",
            "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000");
    boost = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    orders = new PrintWriter(boost.getOutputStream(), true, US_ASCII);
    replies = new Scanner(boost.getInputStream(), US_ASCII).useLocale(Locale.ROOT);
  }

  static void run() throws Exception {
    try (var bench = new Workbench()) {
      bench.shell(
          "%s -std=c++20 -O3 -march=native -DNDEBUG -I %s %s -o driver"
              .formatted(
                  bench.peer("c++"),
                  bench.peer("../include"),
                  Workbench.quoted(Workbench.ROOT + "/src/bench/src/main/cpp/boost_bloom.cpp")));
      for (int count : SIZES) {
        try (var race = new BoostBenchmark(bench.file("driver").toString(), count)) {
          race.all("classic", () -> BloomFilter.of(race.bits, FilterBenchmarks.K));
          race.all("blocked", () -> BlockedBloomFilter.of(race.bits));
        }
      }
    }
  }

  private void all(String kind, Supplier<MutableFilter> empty) throws Exception {
    race(
        kind,
        "build",
        keys.count(),
        resources -> {
          built = empty.get();
          built.addAll(Keys.of(keys.present()), resources);
          return 0;
        });
    race(kind, "absent", keys.probes(), given -> built.countMatches(Keys.of(keys.absent()), given));
    race(kind, "half", keys.probes(), given -> built.countMatches(Keys.of(keys.half()), given));
  }

  private interface Work {
    long matches(Resources resources);
  }

  private void race(String kind, String work, int items, Work ours) throws Exception {
    var race =
        new Race("%s, %s keys: %s".formatted(kind, Quantities.count(keys.count()), work), items);
    race.add(
        "Boost.Bloom, 1 thread",
        warmed(clock -> {
          orders.println(kind + " " + work);
          clock.took(replies.nextDouble());
          return note(replies.nextLong());
        }));
    for (int threads : new int[] {1, Workbench.CORES}) {
      var resources = Resources.defaults().withThreads(threads);
      race.add(
          "bitsieve, " + Quantities.count(threads, "thread"),
          warmed(clock -> note(clock.time(() -> ours.matches(resources)))));
    }
    int rounds = Math.clamp(20_000_000 / items, 3, 101);
    race.run(keys.count() == SIZES.getFirst() ? 500 : rounds / 3, rounds);
  }

  /// A filter that fits in the cache must first win it back from the other entrant's.
  private Race.Entrant warmed(Race.Entrant entrant) {
    return clock -> {
      if (bits / 8 < Caches.SHARED) {
        entrant.run(clock);
      }
      return entrant.run(clock);
    };
  }

  /// The hashes differ, so the answers agree only up to their false positives.
  private Race.Note note(long matches) {
    double share = (double) matches / keys.probes();
    return new Race.Note(
        Math.round(share * 20) * 5 + "% or so", Quantities.rate(share) + " matched");
  }

  @Override
  public void close() {
    orders.close();
    boost.destroy();
  }
}
