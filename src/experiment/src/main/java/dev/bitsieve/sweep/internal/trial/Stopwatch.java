package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.job.Resources;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;

/// Times building and asking filters, in nanoseconds of one core for each key.
final class Stopwatch {
  /// From this many keys on, all threads build, and the process's coarse CPU clock is fine enough.
  private static final long MANY_KEYS = 4_000_000;

  private static final int REHEARSED_KEYS = 10_000;
  private static final long CACHED_BITS = 8L << 20;
  private static final int PASSES = 2;
  private static final long SETTLED_NANOS = 200_000_000;
  private static final long MAX_REHEARSAL_NANOS = 1_500_000_000;
  private static final Set<String> REHEARSED = ConcurrentHashMap.newKeySet();

  record Built(Contender.Specimen specimen, double nanosEach) {}

  private Stopwatch() {}

  static Built build(Setting setting, Keys keys, Building building) {
    boolean alone = setting.n() < MANY_KEYS || building.resources().threads() == 1;
    LongSupplier clock = alone ? Stopwatch::threadNanos : Stopwatch::processNanos;
    var allowed = alone ? building.resources().withThreads(1) : building.resources();
    long start = clock.getAsLong();
    var specimen =
        setting
            .contender()
            .build(setting, keys, new Building(building.seed(), allowed, building.scratch()));
    return new Built(specimen, (double) (clock.getAsLong() - start) / (double) setting.n());
  }

  /// CPU time leaves out what other programs take. A virtual thread has none.
  private static long threadNanos() {
    long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    return nanos < 0 ? System.nanoTime() : nanos;
  }

  private static long processNanos() {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .map(Duration::toNanos)
        .orElseGet(System::nanoTime);
  }

  /// The probes are made first, or making them would be most of the time.
  static double lookupNanos(Contender.Specimen specimen, Keys probes, Resources resources) {
    var made = new ArrayList<byte[]>();
    probes.forEach(made::add);
    var ready = KeyCodec.ready(probes.kind(), made);
    long quickest = Long.MAX_VALUE;
    // Asking a larger filter again would find in the cache what its users would not.
    for (int pass = specimen.bits() > CACHED_BITS ? 1 : PASSES; pass > 0; pass--) {
      long start = threadNanos();
      long _ = specimen.countMatches().applyAsLong(ready, resources.withThreads(1));
      quickest = Math.min(quickest, threadNanos() - start);
    }
    return (double) quickest / made.size();
  }

  /// Runs a contender until it stops getting faster, once in a process. Otherwise its first
  /// settings would time the compiler. A user's is run only at a setting that they asked for.
  static void rehearse(Setting asked, SweepKeys askedKeys, Building building) {
    var contender = asked.contender();
    var code =
        switch (contender) {
          case Contender.Own own -> own.name();
          case Contender.UsersHash users -> users.hash().getClass().getName();
          case Contender.Foreign foreign -> foreign.entrant().getClass().getName();
        };
    boolean own = contender instanceof Contender.Own;
    if ((!own && asked.n() >= MANY_KEYS) || !REHEARSED.add(code + askedKeys.kind())) {
      return;
    }
    // Fingerprints of different widths take different paths.
    var settings =
        own
            ? DoubleStream.of(0.03, 0.01, 0.005, 1e-6)
                .mapToObj(rate -> new Setting.Size(REHEARSED_KEYS, 0, 0, rate))
                .map(size -> new Setting(contender, size, 0, Grid.shape(contender, size, 0)))
                .toList()
            : List.of(asked);
    var keys = own ? new SweepKeys.Generated(askedKeys.kind()) : askedKeys;
    long probes = Math.min(REHEARSED_KEYS, keys.separateProbes());
    double best = Double.POSITIVE_INFINITY;
    long start = threadNanos();
    long improved = start;
    for (long now = start; now - improved < SETTLED_NANOS && now - start < MAX_REHEARSAL_NANOS; ) {
      double adding = 0;
      double asking = 0;
      for (var setting : settings) {
        var built = build(setting, keys.members(setting.n(), now, 0), building);
        adding += built.nanosEach;
        asking +=
            lookupNanos(
                built.specimen, keys.probes(setting.n(), probes, now, 0), building.resources());
      }
      double product = adding * asking;
      now = threadNanos();
      if (product < 0.8 * best) {
        best = product;
        improved = now;
      }
    }
  }
}
