package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// The values that a sweep was given, of which any may be none, and their combinations.
public final class Grid {
  private static final int MAX_SETTINGS = 10_000;
  private static final double DEFAULT_BITS_PER_KEY = 10;
  private static final long MAX_KEYS_OF_A_FULL_FILTER = 1_000_000_000;

  public long[] ks = {};
  public long[] ms = {};
  public long[] ns = {};
  public double[] bitsPerKeys = {};
  public double[] rates = {};

  /// Refuses what cannot be swept, before any key is read.
  public void check(List<Contender> contenders) {
    double combinations =
        IntStream.of(ks.length, ms.length, ns.length, bitsPerKeys.length, rates.length)
            .mapToDouble(count -> Math.max(1, count))
            .reduce(1, (a, b) -> a * b);
    if (combinations > MAX_SETTINGS) {
      throw new IllegalArgumentException(
          "This sweep has %s settings, and the limit is 10,000. Use fewer values."
              .formatted(Quantities.count((long) combinations)));
    }
    if (rates.length > 0 && ms.length + bitsPerKeys.length > 0) {
      throw new IllegalArgumentException("Give p, or else m or bits a key: p decides the size.");
    }
    if (ms.length > 0 && bitsPerKeys.length > 0 && ns.length > 0) {
      throw new IllegalArgumentException(
          "Give only two of n, m and bits a key: the third follows from them.");
    }
    if (contenders.isEmpty()) {
      throw new IllegalArgumentException("There is nothing to measure. Name a filter.");
    }
    if (ks.length > 0 && contenders.stream().noneMatch(contender -> contender.type().takesK())) {
      throw new IllegalArgumentException(
          "The k of a %s filter is fixed. Leave out k, or add a classic or counting filter."
              .formatted(contenders.getFirst().name()));
    }
  }

  /// Every combination. Without n, there are `usualN` keys.
  public List<Setting> settings(List<Contender> contenders, long usualN, long availableKeys) {
    var sizes = sizes(usualN);
    sizes.forEach(size -> checkKeys(size, availableKeys));
    var settings = new LinkedHashSet<Setting>();
    for (var contender : contenders) {
      for (var size : sizes) {
        for (long k : contender.type().takesK() && ks.length > 0 ? ks : new long[] {0}) {
          if (k <= contender.maxK()) {
            Job.checkStop();
            settings.add(new Setting(contender, size, (int) k, shape(contender, size, (int) k)));
          }
        }
      }
    }
    if (settings.isEmpty()) {
      throw new IllegalArgumentException(
          "There is nothing to measure: keep k at 3 or less for the textbook hashing.");
    }
    return List.copyOf(settings);
  }

  private static void checkKeys(Setting.Size size, long available) {
    if (size.n() > available) {
      throw new IllegalArgumentException(
          "n is %s, but there are only %s."
              .formatted(Quantities.count(size.n()), Quantities.count(available, "different key")));
    }
    if (size.m() > 0 && size.n() > Math.max(size.m(), MAX_KEYS_OF_A_FULL_FILTER)) {
      throw new IllegalArgumentException(
          "%s would fill %s long before they were all added. With less than a bit a key, the limit of n is 1e9. Lower n, or raise m."
              .formatted(Quantities.count(size.n(), "key"), Quantities.count(size.m(), "bit")));
    }
  }

  static FilterType.Shape shape(Contender contender, Setting.Size size, int askedK) {
    var type = contender.type();
    long n = size.n();
    int k = askedK;
    if (k == 0) {
      var best = size.rate() > 0 ? type.forRate(n, size.rate()) : type.within(n, size.m());
      if (best.k() <= contender.maxK()) {
        return best;
      }
      k = contender.maxK();
    }
    return type.withK(
        n, size.rate() > 0 ? Sizing.given().n(n).p(size.rate()).k(k).solve().m() : size.m(), k);
  }

  private List<Setting.Size> sizes(long usualN) {
    var sizes = new ArrayList<Setting.Size>();
    if (ms.length > 0 && bitsPerKeys.length > 0) {
      for (long m : ms) {
        for (double bits : bitsPerKeys) {
          sizes.add(new Setting.Size(Math.max(1, Math.round((double) m / bits)), m, 0, 0));
        }
      }
      return sizes;
    }
    boolean unsized = ms.length + bitsPerKeys.length + rates.length == 0;
    for (long n : ns.length > 0 ? ns : new long[] {usualN}) {
      LongStream.of(ms).forEach(m -> sizes.add(new Setting.Size(n, m, 0, 0)));
      DoubleStream.of(rates).forEach(rate -> sizes.add(new Setting.Size(n, 0, 0, rate)));
      for (double bits : unsized ? new double[] {DEFAULT_BITS_PER_KEY} : bitsPerKeys) {
        sizes.add(new Setting.Size(n, Math.max(1, Math.round(bits * (double) n)), bits, 0));
      }
    }
    return sizes;
  }
}
