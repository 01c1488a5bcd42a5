package dev.bitsieve.sweep;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Measures false positive rates for every combination of the given parameters.
///
/// ```
/// Sweep.bloom().k("1..12").bitsPerKey(4, 8, 12, 16).n(100_000).run()
/// ```
///
/// Give any two of n, m and bits a key, or size each filter for a rate p. n defaults to 100,000 and
/// bits a key to 10. Without k, each setting gets its best one. Lists read `4,8,16`, `1..12`,
/// `0..100:25` or `1e3..1e6*10`. The same seed gives the same table on any number of threads.
public final class Sweep {
  private static final int MAX_SETTINGS = 10_000;
  private static final long DEFAULT_N = 100_000;

  private long[] ks = {};
  private long[] ms = {};
  private long[] ns = {};
  private double[] bitsPerKeys = {};
  private double[] rates = {};
  private List<FilterType> types = List.of(FilterType.CLASSIC);
  private List<Hashing> hashings = List.of(Hashing.DEFAULT);
  private @Nullable Lines keyFile;
  private int trials;
  private long probes;
  private double precision = 0.05;
  private long maxWork = 50_000_000;
  private long seed = 1;
  private Resources resources = Resources.defaults();

  private Sweep() {}

  public static Sweep bloom() {
    return new Sweep();
  }

  public Sweep k(long... values) {
    ks = checked("k", values, BloomTheory.MAX_K);
    return this;
  }

  public Sweep k(String values) {
    return k(Ranges.counts(values));
  }

  public Sweep m(long... values) {
    ms = checked("m", values, BloomTheory.MAX_COUNT);
    return this;
  }

  public Sweep m(String values) {
    return m(Ranges.counts(values));
  }

  public Sweep n(long... values) {
    ns = checked("n", values, 1L << 40);
    return this;
  }

  public Sweep n(String values) {
    return n(Ranges.counts(values));
  }

  public Sweep bitsPerKey(double... values) {
    if (values.length == 0 || !DoubleStream.of(values).allMatch(bits -> bits > 0 && bits <= 1e6)) {
      throw new IllegalArgumentException(
          "Bits a key must be above 0 and at most 1e6, but are " + Arrays.toString(values) + ".");
    }
    bitsPerKeys = values.clone();
    return this;
  }

  public Sweep bitsPerKey(String values) {
    return bitsPerKey(Ranges.numbers(values));
  }

  /// In place of m: sizes each filter for these false positive rates.
  public Sweep p(double... values) {
    if (values.length == 0) {
      throw new IllegalArgumentException("p needs at least one value.");
    }
    DoubleStream.of(values).forEach(rate -> Sizing.given().p(rate));
    rates = values.clone();
    return this;
  }

  public Sweep p(String values) {
    return p(Ranges.numbers(values));
  }

  public Sweep filter(FilterType... values) {
    types = List.of(values);
    return this;
  }

  /// Takes names such as `classic,blocked`, or `all`.
  public Sweep filter(String names) {
    return names.equals("all")
        ? filter(FilterType.values())
        : filter(
            Pattern.compile(",")
                .splitAsStream(names)
                .map(FilterType::named)
                .toArray(FilterType[]::new));
  }

  /// The hashings of classic filters. The textbook's is left out where k is above 3.
  public Sweep hashing(Hashing... values) {
    hashings = List.of(values);
    return this;
  }

  /// Takes names such as `default,double,textbook`.
  public Sweep hashing(String names) {
    Hashing[] classic = {Hashing.DEFAULT, Hashing.DOUBLE, Hashing.TEXTBOOK, Hashing.GUAVA};
    return hashing(
        Pattern.compile(",")
            .splitAsStream(names)
            .map(name -> Ranges.choice(classic, name, "hashing"))
            .toArray(Hashing[]::new));
  }

  /// Measures with these keys, held in memory. n then defaults to all the different ones.
  public Sweep keys(Lines lines) {
    keyFile = lines;
    return this;
  }

  /// The filters to build for each setting. By default it follows from the precision.
  public Sweep trials(int count) {
    trials = (int) checked("Trials", new long[] {count}, Effort.MAX_TRIALS)[0];
    return this;
  }

  /// The probes for each setting, over all its trials. By default it follows from the precision.
  public Sweep probes(long count) {
    probes = checked("Probes", new long[] {count}, 1L << 40)[0];
    return this;
  }

  /// The wanted half-width of each interval, as a share of the rate; 0.05 by default.
  public Sweep precision(double share) {
    if (!(share > 0 && share < 1)) {
      throw new IllegalArgumentException(
          "The precision must be above 0 and below 1, but is " + share + ".");
    }
    precision = share;
    return this;
  }

  /// The most keys and probes to spend on one setting for the precision; 50 million by default.
  public Sweep maxWork(long keysAndProbes) {
    maxWork = checked("The most work", new long[] {keysAndProbes}, 1L << 40)[0];
    return this;
  }

  public Sweep seed(long seed) {
    this.seed = seed;
    return this;
  }

  public Sweep threads(int threads) {
    return resources(resources.withThreads(threads));
  }

  public Sweep resources(Resources resources) {
    this.resources = resources;
    return this;
  }

  private static long[] checked(String name, long[] values, long most) {
    if (values.length == 0) {
      throw new IllegalArgumentException(name + " needs at least one value.");
    }
    for (long value : values) {
      if (value < 1 || value > most) {
        throw new IllegalArgumentException(
            "%s must be from 1 to %s, but is %s."
                .formatted(name, Quantities.count(most), Quantities.count(value)));
      }
    }
    return values.clone();
  }

  public SweepResult run() {
    var keys = keyFile == null ? SweepKeys.GENERATED : SweepKeys.of(keyFile, seed);
    var settings = settings(keys.available());
    var runner = new Trials(keys, seed, resources);
    return new SweepResult(
        runner.run(settings, new Effort.Wish(trials, probes, precision, maxWork)), runner);
  }

  private record Size(long n, long m, double bitsPerKey) {}

  private List<Setting> settings(long availableKeys) {
    double combinations =
        IntStream.of(ks.length, ms.length, ns.length, bitsPerKeys.length, rates.length)
            .mapToDouble(count -> Math.max(1, count))
            .reduce(1, (a, b) -> a * b);
    if (combinations > MAX_SETTINGS) {
      throw new IllegalArgumentException(
          "This sweep has %s settings, and the limit is 10,000. Use fewer values."
              .formatted(Quantities.count((long) combinations)));
    }
    var settings = new LinkedHashSet<Setting>();
    for (var type : types) {
      for (var hashing : type == FilterType.CLASSIC ? hashings : List.of(Hashing.DEFAULT)) {
        for (var size : sizes(type, availableKeys)) {
          if (size.n > availableKeys) {
            throw new IllegalArgumentException(
                "n is %s, but there are only %s."
                    .formatted(
                        Quantities.count(size.n),
                        Quantities.count(availableKeys, "different key")));
          }
          int mostK = hashing == Hashing.TEXTBOOK ? 3 : BloomTheory.MAX_K;
          for (long askedK : type.takesK() && ks.length > 0 ? ks : new long[] {0}) {
            if (askedK <= mostK) {
              Job.checkStop();
              int k =
                  askedK > 0 ? (int) askedK : Math.min(mostK, BloomTheory.bestK(size.m, size.n));
              settings.add(
                  new Setting(
                      type,
                      hashing,
                      size.n,
                      size.m,
                      size.bitsPerKey,
                      (int) askedK,
                      type.shape(size.m, size.n, k)));
            }
          }
        }
      }
    }
    if (settings.isEmpty()) {
      throw new IllegalArgumentException(
          "There is nothing to measure: name a filter, and keep k at 3 or less for the textbook hashing.");
    }
    return List.copyOf(settings);
  }

  private List<Size> sizes(FilterType type, long availableKeys) {
    var sizes = new ArrayList<Size>();
    int waysToSize = ms.length + bitsPerKeys.length + rates.length;
    if (rates.length > 0 && waysToSize > rates.length) {
      throw new IllegalArgumentException("Give p, or else m or bits a key: p decides the size.");
    }
    if (ms.length > 0 && bitsPerKeys.length > 0) {
      if (ns.length > 0) {
        throw new IllegalArgumentException(
            "Give only two of n, m and bits a key: the third follows from them.");
      }
      LongStream.of(ms)
          .forEach(
              m ->
                  DoubleStream.of(bitsPerKeys)
                      .forEach(
                          bits ->
                              sizes.add(
                                  new Size(Math.max(1, Math.round((double) m / bits)), m, 0))));
      return sizes;
    }
    for (long n : ns.length > 0 ? ns : new long[] {keyFile == null ? DEFAULT_N : availableKeys}) {
      LongStream.of(ms).forEach(m -> sizes.add(new Size(n, m, 0)));
      DoubleStream.of(rates).forEach(rate -> sizes.add(new Size(n, type.bitsFor(n, rate), 0)));
      for (double bits : waysToSize == 0 ? new double[] {10} : bitsPerKeys) {
        sizes.add(new Size(n, Math.max(1, Math.round(bits * (double) n)), bits));
      }
    }
    return sizes;
  }

  @Override
  public String toString() {
    return "Sweep, not yet run: call run()";
  }
}
