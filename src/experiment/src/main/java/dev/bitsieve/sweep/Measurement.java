package dev.bitsieve.sweep;

/// What the trials of one setting found.
record Measurement(Setting setting, Effort effort, long falsePositives, Interval interval) {

  double measured() {
    return (double) falsePositives / (double) effort.probes();
  }

  double theory() {
    return setting.shape().theory();
  }

  /// The bits that a key really takes.
  double bitsPerKey() {
    return (setting.type() == FilterType.COUNTING ? 4.0 : 1.0)
        * (double) setting.shape().m()
        / (double) setting.n();
  }
}
