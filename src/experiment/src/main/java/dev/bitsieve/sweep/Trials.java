package dev.bitsieve.sweep;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.internal.Mix;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/// Runs the trials of a sweep. Each has a seed of its own, so threads cannot change the result.
final class Trials {
  /// From this much work on, a trial gets all threads; smaller ones run side by side.
  private static final long LARGE_TRIAL = 20_000_000;

  private static final int TIMED_PROBES = 200_000;
  private static final int TIMED_ROUNDS = 50;
  private static final long MAX_TIMING_NANOS = 1_000_000_000;

  private final SweepKeys keys;
  private final long seed;
  private final Resources resources;

  private static final class Point {
    private final Setting setting;
    private final Effort effort;
    private final long[] hits;

    private final Pieces trials;

    Point(Setting setting, Effort effort) {
      this.setting = setting;
      this.effort = effort;
      hits = new long[effort.trials()];
      trials = new Pieces(effort.trials(), 1);
    }

    long workPerTrial() {
      return setting.n() + effort.probesEach();
    }

    long bytes() {
      return setting.type().bytes(setting.shape(), setting.n());
    }
  }

  Trials(SweepKeys keys, long seed, Resources resources) {
    this.keys = keys;
    this.seed = seed;
    this.resources = resources;
  }

  List<Measurement> run(List<Setting> settings, Effort.Wish wish) {
    var points =
        settings.stream().map(setting -> new Point(setting, Effort.of(setting, wish))).toList();
    points.forEach(
        point ->
            resources.require(
                point.bytes(), "A filter with m = " + Quantities.count(point.setting.shape().m())));
    var bySize =
        points.stream()
            .collect(Collectors.partitioningBy(point -> point.workPerTrial() >= LARGE_TRIAL));
    var small = requireNonNull(bySize.get(false));
    int threads = resources.threadsFor(4 * small.stream().mapToLong(Point::bytes).max().orElse(1));
    var share = new Resources(1, resources.memory() / threads);
    Job.run(
        "Measuring " + Quantities.count(points.size(), "setting"),
        points.stream().mapToLong(point -> point.workPerTrial() * point.effort.trials()).sum(),
        Unit.KEYS,
        job -> {
          job.parallel(threads, _ -> small.forEach(point -> runTrials(point, share, job)));
          requireNonNull(bySize.get(true)).forEach(point -> runTrials(point, resources, job));
        });
    return points.stream().map(Trials::measurement).toList();
  }

  private void runTrials(Point point, Resources allowed, Job job) {
    var setting = point.setting;
    var shape = setting.shape();
    // The seed follows from the setting, so a row is the same whatever else is in the sweep.
    long pointSeed =
        LongStream.of(setting.filterName().hashCode(), setting.n(), shape.m(), shape.k())
            .reduce(seed, (a, b) -> Mix.random(Mix.mix(a), b));
    point.trials.forEach(
        (trial, _) -> {
          long keySeed = Mix.random(pointSeed, 2 * trial);
          var members = keys.members(setting.n(), keySeed);
          var filter =
              setting
                  .type()
                  .build(
                      shape,
                      setting.n(),
                      setting.hashing(),
                      Mix.random(pointSeed, 2 * trial + 1),
                      members,
                      allowed);
          job.advance(setting.n());
          point.hits[(int) trial] =
              filter.countMatches(
                  keys.probes(setting.n(), point.effort.probesEach(), keySeed), allowed);

          job.advance(point.effort.probesEach());
        });
  }

  private static Measurement measurement(Point point) {
    long probesEach = point.effort.probesEach();
    return new Measurement(
        point.setting,
        point.effort,
        LongStream.of(point.hits).sum(),
        Interval.of(point.hits, probesEach, point.setting.type().spread(point.setting.shape())));
  }

  /// The time of a lookup on one thread: the quickest of enough rounds for the compiler to settle.
  double lookupNanos(Setting setting) {
    var filter =
        setting
            .type()
            .build(
                setting.shape(),
                setting.n(),
                setting.hashing(),
                seed,
                keys.members(setting.n(), seed),
                resources);
    var probes = keys.probes(setting.n(), TIMED_PROBES, seed);
    long quickest = Long.MAX_VALUE;
    long start = System.nanoTime();
    for (int round = 0;
        round < TIMED_ROUNDS && System.nanoTime() - start < MAX_TIMING_NANOS;
        round++) {
      long before = System.nanoTime();
      filter.countMatches(probes, resources.withThreads(1));
      quickest = Math.min(quickest, System.nanoTime() - before);
    }
    return (double) quickest / TIMED_PROBES;
  }
}
