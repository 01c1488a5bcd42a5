package dev.bitsieve.sweep.internal.trial;

import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/// A 95% interval for the mean rate over all filters of one setting.
///
/// Probes of one filter share its luck, so they are worth fewer independent ones. This is the
/// Clopper-Pearson interval for that smaller number (Korn and Graubard, 1998).
public record Interval(double low, double high) {
  private static final int TRIALS_TO_MEASURE_SPREAD = 8;
  private static final double MAX_HITS_FOR_BETA = 1e6;

  /// `spreadBound` stands in for the spread between filters when there are too few to measure it.
  /// With several `settings`, it is so wide that all of theirs hold at once (Bonferroni).
  static Interval of(long[] hits, long probesEach, double spreadBound, int settings) {
    double tail = 0.025 / settings;
    double probes = (double) probesEach * hits.length;
    double rate = (double) LongStream.of(hits).sum() / probes;
    double z = NormalDistribution.of(0, 1).inverseSurvivalProbability(tail);
    double inflation = 1;
    if (rate > 0 && rate < 1) {
      double probeVariance = rate * (1 - rate) / (double) probesEach;
      if (hits.length < TRIALS_TO_MEASURE_SPREAD) {
        inflation = 1 + Math.pow(spreadBound * rate, 2) / probeVariance;
      } else {
        double variance =
            LongStream.of(hits)
                    .mapToDouble(each -> Math.pow((double) each / (double) probesEach - rate, 2))
                    .sum()
                / (hits.length - 1);
        double t = TDistribution.of(hits.length - 1).inverseSurvivalProbability(tail);
        inflation = Math.max(1, variance / probeVariance * Math.pow(t / z, 2));
      }
    }
    double worth = probes / inflation;
    double found = rate * worth;
    if (Math.min(found, worth - found) > MAX_HITS_FOR_BETA) {
      double margin = z * Math.sqrt(rate * (1 - rate) / worth);
      return new Interval(rate - margin, rate + margin);
    }
    return new Interval(
        rate == 0 ? 0 : quantile(found, worth - found + 1, tail),
        rate == 1 ? 1 : quantile(found + 1, worth - found, 1 - tail));
  }

  /// The library's own inverse stops at an absolute error, which is too coarse for tiny rates.
  private static double quantile(double alpha, double beta, double probability) {
    var distribution = BetaDistribution.of(alpha, beta);
    double low = Math.log(1e-300);
    double high = 0;
    while (high - low > 1e-7) {
      double middle = (low + high) / 2;
      if (distribution.cumulativeProbability(Math.exp(middle)) < probability) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.exp(high);
  }
}
