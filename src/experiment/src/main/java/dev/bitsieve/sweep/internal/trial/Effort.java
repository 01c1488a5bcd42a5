package dev.bitsieve.sweep.internal.trial;

/// How many filters to build for one setting, and how many probes to send to each.
public record Effort(int trials, long probesEach) {
  public static final int MAX_TRIALS = 100_000;

  private static final int USUAL_TRIALS = 16;
  private static final int MIN_PROBES = 10_000;
  private static final double Z = 1.96;

  /// What the user asked for; 0 leaves a number to be chosen.
  ///
  /// @param precision the wanted half-width of the interval, as a share of the rate
  /// @param maxWork the most keys and probes for one setting, unless given numbers need more
  public record Wish(int trials, long probes, double precision, long maxWork) {}

  /// Shares the allowed variance between the probes and the spread between filters, which gets up
  /// to half. No probe is counted twice unless it meets new luck.
  static Effort of(Setting setting, Wish wish, SweepKeys keys) {
    var shape = setting.shape();
    double perUnitVariance = Math.pow(Z / wish.precision, 2);
    double spreadsShare = perUnitVariance * Math.pow(shape.spread(), 2);
    // Filters so large that they hardly differ need no repeating.
    boolean oneWillDo = spreadsShare < 0.125;
    double wantedProbes =
        perUnitVariance
            / (oneWillDo ? 1 - spreadsShare : 0.5)
            * (1 - shape.rate())
            / Math.max(1e-300, shape.rate());
    long probes =
        wish.probes > 0
            ? wish.probes
            : (long)
                Math.clamp(
                    wantedProbes, MIN_PROBES, Math.max(MIN_PROBES, (double) wish.maxWork / 2));
    boolean seeded = setting.contender().isSeeded();
    long trials = wish.trials;
    if (trials == 0) {
      long wanted = oneWillDo ? 1 : Math.max(USUAL_TRIALS, (long) (2 * spreadsShare));
      wanted = Math.max(wanted, seeded ? Math.ceilDiv(probes, keys.absentKeys()) : 1);
      // A trial has a fixed cost too.
      long affordable = wish.maxWork / 2 / (shape.n() + shape.m() / 64 + 2000);
      trials = Math.clamp(Math.min(affordable, wanted), 1, MAX_TRIALS);
    }
    trials = Math.min(trials, seeded ? probes : Math.min(probes, keys.separateTrials(shape.n())));
    long mostEach = seeded || trials == 1 ? keys.absentKeys() : keys.separateProbes() / trials;
    return new Effort((int) trials, Math.min(mostEach, Math.ceilDiv(probes, trials)));
  }

  public long probes() {
    return trials * probesEach;
  }
}
