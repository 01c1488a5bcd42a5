package dev.bitsieve.sweep.internal.trial;

/// What the trials of one setting found.
///
/// @param bits the mean memory of its filters
/// @param implied the mean rate that their own bits imply, or NaN
/// @param buildNanos the least time that a trial took for a key, on one core
public record Measurement(
    Setting setting,
    Effort effort,
    long falsePositives,
    Interval interval,
    Verdict verdict,
    long bits,
    double implied,
    double buildNanos,
    double lookupNanos) {

  public double measured() {
    return (double) falsePositives / (double) effort.probes();
  }

  public double theory() {
    return setting.shape().rate();
  }

  /// The rate to judge it by. Theory has no noise, so it stands unless the measurement refutes it.
  public double credibleRate() {
    return switch (verdict) {
      case AGREES, UNTESTED -> theory();
      case ABOVE_THEORY -> measured();
      case BELOW_THEORY -> falsePositives > 0 ? measured() : interval.high();
    };
  }

  public long bytes() {
    return Math.ceilDiv(bits, 8);
  }

  public double bitsPerKey() {
    return (double) bits / (double) setting.n();
  }
}
