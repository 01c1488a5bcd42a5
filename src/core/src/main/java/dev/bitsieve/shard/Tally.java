package dev.bitsieve.shard;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The figures that a run gathers for its report. Safe from several threads.
final class Tally {
  private final Map<String, Duration> phases = new LinkedHashMap<>();
  private final Map<Lines, Reading> readings = new HashMap<>();
  private final List<Long> shardBytes = new ArrayList<>();
  private long memory;
  private long peakMemory;
  private int levels;

  private record Reading(InputSummary summary, long checksum) {}

  void time(String phase, Runnable work) {
    long started = System.nanoTime();
    work.run();
    phases.merge(phase, Duration.ofNanos(System.nanoTime() - started), Duration::plus);
  }

  /// Records a reading of `input`, which must agree with any earlier one.
  void read(Lines input, InputSummary summary, long checksum) {
    var reading = new Reading(summary, checksum);
    var earlier = readings.put(input, reading);
    if (earlier != null && !earlier.equals(reading)) {
      throw BitsieveException.changedBetweenPasses(input.name());
    }
  }

  void addShard(Shard build) {
    shardBytes.add(build.tableBytes());
  }

  /// Counts memory that was taken or, if negative, given back.
  synchronized void hold(long bytes) {
    memory += bytes;
    peakMemory = Math.max(peakMemory, memory);
  }

  /// Gives back all memory but `bytes`.
  synchronized void holdOnly(long bytes) {
    hold(bytes - memory);
  }

  synchronized void reachLevel(int level) {
    levels = Math.max(levels, level);
  }

  synchronized LineReport report(Run run, List<Lines> inputs, int passes) {
    return new LineReport(
        run.operation().toString(),
        run.result().count(),
        run.result().checksum(),
        run.result().preview(),
        inputs.stream().map(input -> requireNonNull(readings.get(input)).summary).toList(),
        List.copyOf(shardBytes),
        run.budget().tableBytes(),
        levels,
        passes,
        run.scratch().bytesWritten(),
        run.scratch().peakBytes(),
        peakMemory,
        Collections.unmodifiableMap(phases),
        run.job().elapsed());
  }
}
