package dev.bitsieve.sweep;

/// How many filters to build for one setting, and how many probes to send to each.
record Effort(int trials, long probesEach) {
  static final int MAX_TRIALS = 100_000;

  private static final int USUAL_TRIALS = 16;
  private static final double Z = 1.96;

  /// What the user asked for; 0 leaves a number to be chosen.
  ///
  /// @param precision the wanted half-width of the interval, as a share of the rate
  /// @param maxWork the most keys and probes for one setting, unless given numbers need more
  record Wish(int trials, long probes, double precision, long maxWork) {}

  /// Gives half of the allowed variance to the probes and half to the spread between filters.
  static Effort of(Setting setting, Wish wish) {
    double perUnitVariance = 2 * Math.pow(Z / wish.precision, 2);
    double rate = Math.max(1e-300, setting.shape().theory());
    long probes =
        wish.probes > 0
            ? wish.probes
            : (long)
                Math.clamp(
                    perUnitVariance * (1 - rate) / rate,
                    10_000,
                    Math.max(10_000, (double) wish.maxWork / 2));
    long trials = wish.trials;
    if (trials == 0) {
      double wanted = perUnitVariance * Math.pow(setting.type().spread(setting.shape()), 2);
      // Filters so large that they hardly differ need no repeating. A trial has a fixed cost too.
      long affordable = wish.maxWork / 2 / (setting.n() + setting.shape().m() / 64 + 2000);
      trials =
          wanted < 0.25
              ? 1
              : Math.clamp(
                  Math.min(affordable, Math.max(USUAL_TRIALS, (long) wanted)), 1, MAX_TRIALS);
    }
    trials = Math.min(trials, probes);
    return new Effort((int) trials, Math.ceilDiv(probes, trials));
  }

  long probes() {
    return trials * probesEach;
  }
}
