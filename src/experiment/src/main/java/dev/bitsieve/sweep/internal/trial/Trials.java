package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.Building;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Forms;
import dev.bitsieve.support.Pieces;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Runs the trials of a sweep. Each has a seed of its own, so threads cannot change a rate.
public final class Trials {
  /// From this much work on, a trial gets all threads; smaller ones run side by side.
  private static final long LARGE_TRIAL = 20_000_000;

  private static final double MAX_WORK = 1e13;

  private static final long MAX_KEYS_TO_TIME_TWICE = 250_000;

  private final SweepKeys keys;
  private final Building building;

  /// One setting, and what its trials have found so far.
  private static final class Point {
    private final Setting setting;
    private final Effort effort;
    private final Pieces trials;
    private final long[] hits;
    private final double[] implied;
    private long bits;
    private double buildNanos = Double.POSITIVE_INFINITY;
    private double lookupNanos = Double.POSITIVE_INFINITY;

    Point(Setting setting, Effort effort) {
      this.setting = setting;
      this.effort = effort;
      trials = new Pieces(effort.trials(), 1);
      hits = new long[effort.trials()];
      implied = new double[effort.trials()];
    }

    long workPerTrial() {
      return setting.n() + effort.probesEach();
    }

    long bytes() {
      return setting.contender().type().bytesToBuild(setting.shape());
    }

    synchronized void record(Stopwatch.Built built, double lookup) {
      bits += built.specimen().bits();
      time(built.nanosEach(), lookup);
    }

    synchronized void time(double build, double lookup) {
      buildNanos = Math.min(buildNanos, build);
      lookupNanos = Math.min(lookupNanos, lookup);
    }

    /// The verdict's interval is so wide that all `settings` lie in theirs 19 times in 20.
    synchronized Measurement measurement(int settings) {
      var shape = setting.shape();
      var wide = Interval.of(hits, effort.probesEach(), shape.spread(), settings);
      return new Measurement(
          setting,
          effort,
          LongStream.of(hits).sum(),
          Interval.of(hits, effort.probesEach(), shape.spread(), 1),
          Verdict.of(wide, shape.rate(), effort.probes()),
          bits / effort.trials(),
          DoubleStream.of(implied).average().orElseThrow(),
          buildNanos,
          lookupNanos);
    }
  }

  public Trials(SweepKeys keys, Building building) {
    this.keys = keys;
    this.building = building;
  }

  public List<Measurement> run(List<Setting> settings, Effort.Wish wish) {
    var resources =
        building
            .resources()
            .withMemory(Math.max(1, building.resources().memory() - keys.bytesHeld()));
    settings.forEach(setting ->
        resources.require(
            setting.contender().type().bytesToBuild(setting.shape()),
            "A %s filter with m = %s"
                .formatted(setting.name(), Quantities.count(setting.shape().m()))));
    var efforts = settings.stream().map(setting -> Effort.of(setting, wish, keys)).toList();
    long work = checkedWork(settings, efforts);
    var points =
        IntStream.range(0, settings.size())
            .mapToObj(i -> new Point(settings.get(i), efforts.get(i)))
            .toList();
    var small = points.stream().filter(point -> point.workPerTrial() < LARGE_TRIAL).toList();
    long largest = small.stream().mapToLong(Point::bytes).max().orElse(0);
    int threads = resources.threadsFor(4 * largest + (8 << 20));
    var share = new Resources(1, resources.memory() / threads);
    Forms.askForKeys();
    Job.run(
        "Warming up",
        0,
        Unit.KEYS,
        _ -> settings.forEach(setting -> Stopwatch.rehearse(setting, keys, building)));
    Job.run(
        "Measuring " + Quantities.count(points.size(), "setting"),
        work,
        Unit.KEYS,
        job -> {
          long compiled = Stopwatch.compilerMillis();
          job.parallel(threads, _ -> small.forEach(point -> runTrials(point, share, job)));
          points.forEach(point -> runTrials(point, resources, job));
          if (Stopwatch.compilerMillis() > compiled + Stopwatch.IDLE_COMPILER_MILLIS) {
            var again = new Pieces(small.size(), 1);
            job.parallel(
                threads, _ -> again.forEach((i, _) -> timeAgain(small.get((int) i), share)));
          }
        });
    return points.stream().map(point -> point.measurement(points.size())).toList();
  }

  private static long checkedWork(List<Setting> settings, List<Effort> efforts) {
    double work = 0;
    long trials = 0;
    for (int i = 0; i < settings.size(); i++) {
      work +=
          (double) efforts.get(i).trials() * (double) settings.get(i).n()
              + (double) efforts.get(i).probes();
      trials += efforts.get(i).trials();
    }
    if (work > MAX_WORK || trials > 100 * Effort.MAX_TRIALS) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "This sweep would take %.1e keys and probes in %s, and the limits are 1e13 and 1e7. Use fewer settings, keys, probes or trials.",
              work,
              Quantities.count(trials, "trial")));
    }
    return (long) work;
  }

  /// Runs those of a setting's trials that no other thread has taken.
  private void runTrials(Point point, Resources allowed, Job job) {
    var setting = point.setting;
    long n = setting.n();
    // The seed follows from the setting, so a row is the same whatever else is in the sweep.
    long seed =
        LongStream.of(setting.name().hashCode(), n, setting.shape().m(), setting.shape().k())
            .reduce(building.seed(), SweepKeys::random);
    point.trials.forEach((trial, _) -> {
      var means = new Building(SweepKeys.random(seed, ~trial), allowed, building.scratch());
      var members = keys.members(n, seed, trial);

      var built = Stopwatch.build(setting, members.advancing(job), means);
      var specimen = built.specimen();
      double lookupNanos =
          trial == 0 ? timeLookups(setting, specimen, seed, allowed) : Double.POSITIVE_INFINITY;
      if (trial == 0 && !(setting.contender() instanceof Contender.Own)) {
        requireNoKeyLost(setting, specimen.countMatches().applyAsLong(members, allowed));
      }
      point.record(built, lookupNanos);
      var probes = keys.probes(n, point.effort.probesEach(), seed, trial);
      point.hits[(int) trial] = specimen.countMatches().applyAsLong(probes.advancing(job), allowed);
      point.implied[(int) trial] = specimen.impliedRate().getAsDouble();
    });
  }

  private double timeLookups(
      Setting setting, Contender.Specimen specimen, long seed, Resources allowed) {
    long timed = Math.min(Stopwatch.probesToTime(specimen), keys.separateProbes());
    return Stopwatch.lookupNanos(
        setting,
        specimen,
        keys.probes(setting.n(), timed, ~seed, 0),
        () -> keys.probes(setting.n(), timed, seed + 1, 0),
        allowed);
  }

  /// A setting's first trial may meet code that is being compiled anew for it.
  private void timeAgain(Point point, Resources allowed) {
    var setting = point.setting;
    if (setting.n() <= MAX_KEYS_TO_TIME_TWICE) {
      var means = new Building(building.seed(), allowed, building.scratch());
      var built = Stopwatch.build(setting, keys.members(setting.n(), building.seed(), 0), means);
      point.time(
          built.nanosEach(), timeLookups(setting, built.specimen(), building.seed(), allowed));
    }
  }

  /// A filter that denies everything would have the best rate of all.
  private static void requireNoKeyLost(Setting setting, long found) {
    if (found != setting.n()) {
      throw new BitsieveException(
          "%s denies %s of its own %s, so it is no filter. Add all of a trial's keys, and give a key the same hash each time."
              .formatted(
                  setting.name(),
                  Quantities.count(setting.n() - found),
                  Quantities.count(setting.n(), "key")));
    }
  }
}
