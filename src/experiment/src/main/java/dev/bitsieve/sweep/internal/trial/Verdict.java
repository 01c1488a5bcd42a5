package dev.bitsieve.sweep.internal.trial;

import java.util.Locale;

/// How a measured rate stands to its theory.
public enum Verdict {
  AGREES,
  ABOVE_THEORY,
  BELOW_THEORY,
  /// Too few false positives were to be expected for agreement to mean anything.
  UNTESTED;

  /// With so many, a rate of twice or a third of the theory would mostly show.
  private static final double EXPECTED_HITS_TO_AGREE = 30;

  /// `interval` must allow for the number of settings.
  static Verdict of(Interval interval, double theory, long probes) {
    if (theory < interval.low()) {
      return ABOVE_THEORY;
    }
    if (theory > interval.high()) {
      return BELOW_THEORY;
    }
    return (double) probes < probesToTest(theory) ? UNTESTED : AGREES;
  }

  /// Infinite for a rate too low for any number.
  public static double probesToTest(double theory) {
    double probes = Math.ceil(EXPECTED_HITS_TO_AGREE / theory);
    return probes > 0x1p62 ? Double.POSITIVE_INFINITY : probes;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
