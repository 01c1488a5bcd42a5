package dev.bitsieve.bench;

import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.Sweep;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.datasketches.filters.bloomfilter.BloomFilterBuilder;

/// A sweep of 48 points against the same loop on DataSketches, with equal keys and probes.
final class SweepBenchmark {
  private static final int KEYS = 100_000;
  private static final int TRIALS = 4;
  private static final int PROBES_EACH = 250_000;
  private static final int[] BITS_PER_KEY = {4, 8, 12, 16};

  private SweepBenchmark() {}

  static void run() throws Exception {
    IntFunction<Race.Entrant> ours =
        threads ->
            clock -> {
              var sweep =
                  Sweep.bloom()
                      .k("1..12")
                      .bitsPerKey(IntStream.of(BITS_PER_KEY).asDoubleStream().toArray())
                      .n(KEYS)
                      .trials(TRIALS)
                      .probes((long) TRIALS * PROBES_EACH);
              return note(
                  (long)
                      clock
                          .time(() -> sweep.threads(threads).run().table())
                          .longColumn("false_positives")
                          .sum());
            };
    new Race("A sweep of 48 points, each 4 filters of 1e5 keys and 1e6 probes", 0)
        .add("bitsieve, " + Workbench.CORES + " threads", ours.apply(Workbench.CORES))
        .add("bitsieve, 1 thread", ours.apply(1))
        .add("DataSketches, 1 thread", clock -> note(clock.time(SweepBenchmark::onDataSketches)))
        .run(1, 3);
  }

  private static Race.Note note(long falsePositives) {
    return new Race.Note(
        String.format(Locale.ROOT, "about %.1e false positives", (double) falsePositives),
        Quantities.count(falsePositives));
  }

  private static long onDataSketches() {
    long falsePositives = 0;
    for (int bits : BITS_PER_KEY) {
      for (int k = 1; k <= 12; k++) {
        for (int trial = 0; trial < TRIALS; trial++) {
          falsePositives += trial(bits, k, trial);
        }
      }
    }
    return falsePositives;
  }

  private static int trial(int bitsPerKey, int k, long seed) {
    var filter = BloomFilterBuilder.createBySize((long) bitsPerKey * KEYS, k, seed);
    for (long key = 0; key < KEYS; key++) {
      filter.update(key);
    }
    int matches = 0;
    for (long key = KEYS; key < KEYS + PROBES_EACH; key++) {
      matches += filter.query(key) ? 1 : 0;
    }
    return matches;
  }
}
