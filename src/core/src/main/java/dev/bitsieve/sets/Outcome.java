package dev.bitsieve.sets;

import dev.bitsieve.input.InputSummary;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// What an engine hands back from a run. A [Report] explains each figure.
public record Outcome(Found found, List<InputSummary> inputs, Cost cost) {
  /// The result, in figures.
  public record Found(
      String unit,
      long count,
      long checksum,
      List<String> preview,
      long guardedCells,
      Optional<Overlap> overlap) {

    public static Found of(String unit, Overlap overlap) {
      var preview = overlap.toString().lines().limit(Report.PREVIEW).toList();
      return new Found(unit, overlap.total(), 0, preview, 0, Optional.of(overlap));
    }
  }

  /// Where the keys that were read went. Those that were neither screened out nor joined repeated a
  /// key that had just been read.
  ///
  /// @param screenedOut ruled out by a Bloom filter of the other side, or by its fingerprints
  /// @param spilled those of the joined that went to disk first
  public record Flow(long screenedOut, long spilled, long joined) {
    public static final Flow NONE = new Flow(0, 0, 0);

    public Flow plus(Flow other) {
      return new Flow(
          screenedOut + other.screenedOut, spilled + other.spilled, joined + other.joined);
    }
  }

  /// What finding it took.
  public record Cost(
      Plan.Method method,
      List<Long> shardBytes,
      long tableLimit,
      int levels,
      int passes,
      Flow flow,
      long bytesSpilled,
      long peakScratch,
      long peakMemory,
      Map<String, Duration> phases) {}
}
