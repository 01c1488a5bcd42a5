package dev.bitsieve.shard;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// What an operation on lines found, and what it took.
///
/// @param count the lines of the result
/// @param checksum of the result, as `Lines.checksum()` would give it
/// @param preview some lines of the result, read as UTF-8 and cut short
/// @param shardBytes for each first-level shard of each pass, the table that all its lines need
/// @param tableLimit the largest table that the budget allows; a shard above it may be sharded
///   again
/// @param levels 0 if nothing went to disk, 1 if shards did, and one more for each resharding
/// @param peakMemory the most bytes that the job's buffers, filter and tables held at once
/// @param phases the time by phase, summed over passes
public record LineReport(
    String operation,
    long count,
    long checksum,
    List<String> preview,
    List<InputSummary> inputs,
    List<Long> shardBytes,
    long tableLimit,
    int levels,
    int passes,
    long bytesSpilled,
    long peakScratch,
    long peakMemory,
    Map<String, Duration> phases,
    Duration time) {

  /// The first-level shards of all passes.
  public int shards() {
    return shardBytes.size();
  }

  /// The lines of all inputs, counted once however many passes there were.
  public long linesRead() {
    return inputs.stream().mapToLong(InputSummary::count).sum();
  }

  /// The time by phase, in words.
  public String describePhases() {
    return phases.entrySet().stream()
        .map(phase -> phase.getKey() + " " + Quantities.duration(phase.getValue()))
        .collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    var how =
        levels == 0
            ? "in memory"
            : "%s in %s, %s spilled"
                .formatted(
                    Quantities.count(shards(), "shard"),
                    Quantities.count(levels, "level"),
                    Quantities.bytes(bytesSpilled));
    return inputs.stream().map(input -> input + "\n").collect(Collectors.joining())
        + "%s: %s in %s, %s%s"
            .formatted(
                operation,
                Quantities.count(count, "line"),
                Quantities.duration(time),
                how,
                passes > 1 ? ", " + passes + " passes" : "");
  }
}
