package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.job.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/// Times building and asking filters, in nanoseconds of one core for each key.
final class Stopwatch {
  /// From this many keys on, all threads build, and the process's coarse CPU clock is fine enough.
  private static final long MANY_KEYS = 4_000_000;

  private static final int REHEARSED_KEYS = 20_000;
  private static final long SETTLED_NANOS = 120_000_000;
  private static final long MAX_REHEARSAL_NANOS = 1_500_000_000;
  private static final Set<String> REHEARSED = ConcurrentHashMap.newKeySet();

  record Built(Contender.Specimen specimen, double nanosEach) {}

  private Stopwatch() {}

  static Built build(Setting setting, Keys keys, Building building) {
    boolean alone = setting.n() < MANY_KEYS || building.resources().threads() == 1;
    LongSupplier clock = alone ? System::nanoTime : Stopwatch::processNanos;
    var allowed = alone ? building.resources().withThreads(1) : building.resources();
    long start = clock.getAsLong();
    var specimen =
        setting
            .contender()
            .build(setting, keys, new Building(building.seed(), allowed, building.scratch()));
    return new Built(specimen, (double) (clock.getAsLong() - start) / (double) setting.n());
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
    long start = System.nanoTime();
    long _ = specimen.countMatches().applyAsLong(ready, resources.withThreads(1));
    return (double) (System.nanoTime() - start) / made.size();
  }

  /// Runs one of our filters until it stops getting faster, once in a process. Otherwise the first
  /// settings would time the compiler.
  static void rehearse(Contender contender, KeyKind kind, Building building) {
    if (!(contender instanceof Contender.Own) || !REHEARSED.add(contender.name() + kind)) {
      return;
    }
    var size = new Setting.Size(REHEARSED_KEYS, 0, 0, 0.125);
    var setting = new Setting(contender, size, 0, contender.type().forRate(size.n(), size.rate()));
    var keys = new SweepKeys.Generated(kind);
    double best = Double.POSITIVE_INFINITY;
    long start = System.nanoTime();
    long improved = start;
    for (long now = start; now - improved < SETTLED_NANOS && now - start < MAX_REHEARSAL_NANOS; ) {
      var built = build(setting, keys.members(size.n(), now, 0), building);
      double product =
          built.nanosEach
              * lookupNanos(
                  built.specimen, keys.probes(size.n(), size.n(), now, 0), building.resources());
      now = System.nanoTime();
      if (product < 0.8 * best) {
        best = product;
        improved = now;
      }
    }
  }
}
