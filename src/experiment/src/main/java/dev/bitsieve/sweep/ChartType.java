package dev.bitsieve.sweep;

import java.util.Locale;

/// The charts of a sweep.
public enum ChartType {
  /// The rate against k.
  K,
  /// The rate against the memory.
  M,
  /// The rate against n.
  N,
  /// The rate for each k and m/n.
  HEAT,
  /// The bits a key that each filter needs for a rate.
  SPACE,
  /// The time of a lookup against the rate.
  SPEED,
  /// Each measurement over its theory.
  RATIO;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
