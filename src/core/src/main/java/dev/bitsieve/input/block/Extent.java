package dev.bitsieve.input.block;

import dev.bitsieve.job.Progress.Unit;
import java.util.List;

/// How much there is to read, in the unit that reading it reports to a job.
///
/// @param amount an estimate, or 0 if it is unknown
public record Extent(long amount, Unit unit) {
  /// Several inputs as one, which is unknown if their units differ.
  public static Extent sum(List<Extent> all) {
    var unit = all.getFirst().unit;
    boolean isKnown = all.stream().allMatch(extent -> extent.unit == unit);
    return new Extent(isKnown ? all.stream().mapToLong(Extent::amount).sum() : 0, unit);
  }
}
