package dev.bitsieve.sweep.internal.trial;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BinaryOperator;

/// Picks the best setting for each size that a sweep was asked for.
public final class Best {
  /// Rounding up to whole blocks or buckets does not make a filter too large.
  private static final int SLACK_BITS = 256;

  private Best() {}

  /// For a rate, the smallest that meets it. For a number of bits, the lowest rate within them. If
  /// none does, the one that comes nearest.
  public static List<Measurement> ofEachSize(List<Measurement> rows) {
    var best = new LinkedHashMap<Setting.Size, Measurement>();
    for (var row : rows) {
      var size = row.setting().size();
      best.merge(size, row, BinaryOperator.minBy(order(size)));
    }
    return List.copyOf(best.values());
  }

  private static Comparator<Measurement> order(Setting.Size size) {
    if (size.rate() > 0) {
      return Comparator.comparingDouble(
              (Measurement row) -> Math.max(size.rate(), row.credibleRate()))
          .thenComparingLong(Measurement::bits)
          .thenComparingDouble(Measurement::credibleRate);
    }
    return Comparator.comparingLong(
            (Measurement row) -> Math.max(size.m() + SLACK_BITS, row.bits()))
        .thenComparingDouble(Measurement::credibleRate)
        .thenComparingLong(Measurement::bits);
  }
}
