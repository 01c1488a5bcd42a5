package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Times building and asking filters, in nanoseconds of one core for each key.
final class Stopwatch {
  /// From this many keys on, all threads build, and the process's coarse CPU clock is fine enough.
  private static final long MANY_KEYS = 4_000_000;

  /// Rehearsals are few and long, or the compiler would busy itself with what runs once a call.
  private static final int REHEARSED_KEYS = 50_000;

  private static final int REHEARSED_PROBES = 1 << 17;

  /// So little compiling is that of small methods, which hardly change a time.
  static final long IDLE_COMPILER_MILLIS = 15;

  private static final int TIMED_PROBES = 1 << 13;
  private static final long SETTLED_NANOS = 60_000_000;
  private static final long MAX_REHEARSAL_NANOS = 800_000_000;
  private static final Set<FilterType> FINGERPRINTED =
      Set.of(FilterType.CUCKOO, FilterType.FUSE, FilterType.RIBBON);
  private static final Set<String> REHEARSED = ConcurrentHashMap.newKeySet();

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final @Nullable CompilationMXBean COMPILER =
      ManagementFactory.getCompilationMXBean();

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
    long nanos = THREADS.getCurrentThreadCpuTime();
    return nanos < 0 ? System.nanoTime() : nanos;
  }

  private static long processNanos() {
    return ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .map(Duration::toNanos)
        .orElseGet(System::nanoTime);
  }

  /// Times `probes`. The first filter of its kind in this process is first asked `otherProbes`
  /// until it stops getting faster. Otherwise it would time the compiler.
  static double lookupNanos(
      Setting setting,
      Contender.Specimen specimen,
      Keys probes,
      Supplier<Keys> otherProbes,
      Resources resources) {
    var alone = resources.withThreads(1);
    synchronized (REHEARSED) {
      if (REHEARSED.add("asking " + codeOf(setting, probes.kind()))) {
        var others = Probes.made(otherProbes.get(), REHEARSED_PROBES);
        settle(() -> others.nanosEach(specimen, alone));
      }
    }
    var made = Probes.made(probes, 0);
    double first = made.nanosEach(specimen, alone);
    // Asking a larger filter again would find in the cache what its users would not.
    return specimen.bits() / 8 <= Caches.SHARED / 4
        ? Math.min(first, made.nanosEach(specimen, alone))
        : first;
  }

  static long probesToTime(Contender.Specimen specimen) {
    return specimen.bits() / 8 <= Caches.OWN ? TIMED_PROBES : 8 * TIMED_PROBES;
  }

  /// Probes are made first, or making them would be most of the time.
  private record Probes(Keys keys, int count) {
    /// They are repeated, to make up `least`.
    static Probes made(Keys probes, int least) {
      var made = new ArrayList<byte[]>();
      probes.forEach(made::add);
      while (made.size() < least && !made.isEmpty()) {
        made.addAll(List.copyOf(made));
      }
      return new Probes(KeyCodec.ready(probes.kind(), made), made.size());
    }

    double nanosEach(Contender.Specimen specimen, Resources resources) {
      long start = threadNanos();
      long _ = specimen.countMatches().applyAsLong(keys, resources);
      return (double) (threadNanos() - start) / count;
    }
  }

  /// Likewise builds a contender until that stops getting faster, once in a process. A user's is
  /// built only at a setting that they asked for.
  static void rehearse(Setting asked, SweepKeys askedKeys, Building building) {
    var contender = asked.contender();
    boolean own = contender instanceof Contender.Own;
    if ((!own && asked.n() >= MANY_KEYS) || !REHEARSED.add(codeOf(asked, askedKeys.kind()))) {
      return;
    }
    var size = new Setting.Size(REHEARSED_KEYS, 0, 0, Math.clamp(asked.shape().rate(), 1e-6, 0.1));
    var setting = own ? new Setting(contender, size, 0, Grid.shape(contender, size, 0)) : asked;
    var keys = own ? new SweepKeys.Generated(askedKeys.kind()) : askedKeys;
    settle(() -> build(setting, keys.members(setting.n(), 0, 0), building).nanosEach);
  }

  /// Names the code that a setting runs. Fingerprints of different widths take different paths.
  private static String codeOf(Setting setting, KeyKind kind) {
    return kind
        + switch (setting.contender()) {
          case Contender.Own own ->
              own.name()
                  + (FINGERPRINTED.contains(own.type())
                      ? Math.getExponent(setting.shape().rate())
                      : 0);
          case Contender.UsersHash users -> users.hash().getClass().getName();
          case Contender.Foreign foreign -> foreign.entrant().getClass().getName();
        };
  }

  static long compilerMillis() {
    return COMPILER == null ? 0 : COMPILER.getTotalCompilationTime();
  }

  /// Repeats some work until it gets no faster, and the compiler is idle.
  private static void settle(DoubleSupplier nanos) {
    double best = Double.POSITIVE_INFINITY;
    long start = threadNanos();
    long improved = start;
    long compiled = compilerMillis();
    for (long now = start; now - improved < SETTLED_NANOS && now - start < MAX_REHEARSAL_NANOS; ) {
      double taken = nanos.getAsDouble();
      long compiledNow = compilerMillis();
      now = threadNanos();
      if (taken < 0.8 * best || compiledNow > compiled + IDLE_COMPILER_MILLIS) {
        best = Math.min(best, taken);
        compiled = compiledNow;
        improved = now;
      }
    }
  }
}
