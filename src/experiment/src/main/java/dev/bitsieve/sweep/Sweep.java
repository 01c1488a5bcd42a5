package dev.bitsieve.sweep;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Settings;
import dev.bitsieve.sweep.internal.trial.Contender;
import dev.bitsieve.sweep.internal.trial.Effort;
import dev.bitsieve.sweep.internal.trial.Grid;
import dev.bitsieve.sweep.internal.trial.Ranges;
import dev.bitsieve.sweep.internal.trial.RealKeys;
import dev.bitsieve.sweep.internal.trial.SweepKeys;
import dev.bitsieve.sweep.internal.trial.Trials;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Measures false positive rates for every combination of the given parameters.
///
/// ```
/// Sweep.bloom().k("1..12").bitsPerKey(4, 8, 12, 16).n(100_000).run()
/// ```
///
/// Give any two of n, m and bits a key, or size each filter for a rate p. n defaults to 100,000 and
/// bits a key to 10. Without k, each setting gets its best one. Lists read `4,8,16`, `1..12`,
/// `0..100:25` or `1e3..1e6*10`. The same seed gives the same rates on any number of threads.
public final class Sweep {
  static final long MAX_PROBES = 1L << 43;

  private final Grid grid = new Grid();
  private final Map<String, Contender> guests = new LinkedHashMap<>();
  private List<FilterType> types = List.of(FilterType.CLASSIC);
  private List<Hashing> hashings = List.of(Hashing.DEFAULT);
  private @Nullable Lines keyLines;
  private @Nullable Lines absentLines;
  private @Nullable KeyKind kind;
  private @Nullable ChartType chart;
  private int trials;
  private long probes;
  private double precision = 0.05;
  private long maxWork = 50_000_000;
  private long seed = 1;
  private Resources resources = Resources.defaults();
  private @Nullable Path scratch;
  private long scratchLimit = Long.MAX_VALUE;

  private Sweep() {}

  public static Sweep bloom() {
    return new Sweep();
  }

  public Sweep k(long... values) {
    grid.ks = checked("k", values, BloomTheory.MAX_K);
    return this;
  }

  public Sweep k(String values) {
    return k(Ranges.counts(values));
  }

  public Sweep m(long... values) {
    grid.ms = checked("m", values, BloomTheory.MAX_COUNT);
    return this;
  }

  public Sweep m(String values) {
    return m(Ranges.largeCounts(values, true));
  }

  public Sweep n(long... values) {
    grid.ns = checked("n", values, 1L << 40);
    return this;
  }

  public Sweep n(String values) {
    return n(Ranges.largeCounts(values, false));
  }

  public Sweep bitsPerKey(double... values) {
    if (values.length == 0 || !DoubleStream.of(values).allMatch(bits -> bits > 0 && bits <= 1e6)) {
      throw new IllegalArgumentException(
          "Bits a key must be above 0 and at most 1e6, but are " + Arrays.toString(values) + ".");
    }
    grid.bitsPerKeys = values.clone();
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
    grid.rates = values.clone();
    return this;
  }

  public Sweep p(String values) {
    return p(Ranges.numbers(values));
  }

  /// With none, only the user's own hashes and entrants are measured.
  public Sweep filter(FilterType... values) {
    types = List.of(values);
    return this;
  }

  /// Takes names such as `classic,blocked`, or `all`.
  public Sweep filter(String names) {
    var all = List.of(FilterType.values());
    types = names.equals("all") ? all : Ranges.choices(all, names, "filter");
    return this;
  }

  /// The hashings of classic filters. The textbook's is left out where k is above 3.
  public Sweep hashing(Hashing... values) {
    hashings = List.of(values);
    return this;
  }

  /// Takes names such as `default,double,textbook`.
  public Sweep hashing(String names) {
    var classic = List.of(Hashing.DEFAULT, Hashing.DOUBLE, Hashing.TEXTBOOK, Hashing.GUAVA);
    hashings = Ranges.choices(classic, names, "hashing");
    return this;
  }

  /// Also measures a classic filter of up to 2^32 bits on these hash functions, with no mixing of
  /// ours to hide their faults.
  public Sweep hash(String name, KeyHash hash) {
    return invite(new Contender.UsersHash(name, hash));
  }

  /// Also measures another library's filter.
  public Sweep entrant(String name, Entrant entrant) {
    return invite(new Contender.Foreign(name, entrant));
  }

  private Sweep invite(Contender guest) {
    var name = guest.name();
    boolean ours =
        Stream.of(FilterType.values())
            .anyMatch(type -> name.equals(type.toString()) || name.startsWith(type + "/"));
    // A name that starts like a formula could be executed by a spreadsheet that opens the table.
    if (!name.matches("[\\p{L}\\p{N}]\\P{Cc}*")
        || ours
        || guests.putIfAbsent(name, guest) != null) {
      throw new IllegalArgumentException(
          Excerpt.quote(name)
              + " cannot name an entrant. Take a new name that starts with a letter or digit.");
    }
    return this;
  }

  /// Measures with the different ones of these keys, however many. n then defaults to all of them.
  public Sweep keys(Lines lines) {
    keyLines = lines;
    return this;
  }

  /// Likewise, with each line read as a key of this kind.
  public Sweep keys(Lines lines, KeyKind kind) {
    return keys(lines).keys(kind);
  }

  /// Text, integers or UUIDs. By default lines are text, and generated keys are integers.
  public Sweep keys(KeyKind kind) {
    if (kind == KeyKind.DOUBLE) {
      throw new IllegalArgumentException(
          "A sweep takes text, integers or UUIDs. Give doubles as text.");
    }
    this.kind = kind;
    return this;
  }

  /// Probes with the different ones of these keys that are not among [#keys(Lines)].
  public Sweep absent(Lines lines) {
    absentLines = lines;
    return this;
  }

  /// The filters to build for each setting. By default it follows from the precision.
  public Sweep trials(long count) {
    trials = (int) checked("Trials", new long[] {count}, Effort.MAX_TRIALS)[0];
    return this;
  }

  /// The probes for each setting, over all its trials. By default it follows from the precision.
  public Sweep probes(long count) {
    probes = checked("Probes", new long[] {count}, MAX_PROBES)[0];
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
    maxWork = checked("The most work", new long[] {keysAndProbes}, MAX_PROBES)[0];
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

  /// The folder in which real keys wait.
  public Sweep scratch(Path folder) {
    scratch = folder;
    return this;
  }

  /// The most scratch for sorting out the different keys, and for building a filter.
  public Sweep scratchLimit(long bytes) {
    scratchLimit = bytes;
    return this;
  }

  /// The chart that the result shows and saves. By default it follows from what is varied.
  public Sweep chart(ChartType type) {
    chart = type;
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
    var contenders = contenders();
    grid.check(contenders);
    if (keyLines == null) {
      if (absentLines != null) {
        throw new IllegalArgumentException(
            "Absent keys go with real ones. Give those too, with keys(lines).");
      }
      return measure(
          contenders, new SweepKeys.Generated(kind == null ? KeyKind.INTEGER : kind), List.of());
    }
    var keys =
        new RealKeys(
            kind == null ? KeyKind.TEXT : kind,
            new Settings(resources, scratchFolder(), scratchLimit));
    keys.read(keyLines, absentLines, seed);
    return measure(contenders, keys, keys.notes());
  }

  private Path scratchFolder() {
    return scratch == null ? Scratch.defaultParent() : scratch;
  }

  private List<Contender> contenders() {
    if (!hashings.equals(List.of(Hashing.DEFAULT)) && !types.contains(FilterType.CLASSIC)) {
      throw new IllegalArgumentException(
          "Only a classic filter has a choice of hashing. Add that filter, or leave out the hashing.");
    }
    var contenders = new LinkedHashSet<Contender>();
    for (var type : types) {
      for (var hashing : type == FilterType.CLASSIC ? hashings : List.of(Hashing.DEFAULT)) {
        contenders.add(new Contender.Own(type, hashing));
      }
    }
    contenders.addAll(guests.values());
    return List.copyOf(contenders);
  }

  private SweepResult measure(List<Contender> contenders, SweepKeys keys, List<String> notes) {
    var settings = grid.settings(contenders, keys.usualCount(), keys.available());
    try (var space = new ScratchSpace(scratchFolder(), scratchLimit)) {
      var runner = new Trials(keys, new Building(seed, resources, space));
      return new SweepResult(
          runner.run(settings, new Effort.Wish(trials, probes, precision, maxWork)), notes, chart);
    }
  }

  @Override
  public String toString() {
    return "Sweep, not yet run: call run()";
  }
}
