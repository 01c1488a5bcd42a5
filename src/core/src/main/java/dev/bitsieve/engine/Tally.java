package dev.bitsieve.engine;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The figures that a run gathers for its report. Workers may count memory and levels at once.
public final class Tally {
  private final Map<String, Duration> phases = new LinkedHashMap<>();
  private final IdentityHashMap<Object, Reading> readings = new IdentityHashMap<>();
  private final List<Long> shardBytes = new ArrayList<>();
  private long memory;
  private long peakMemory;
  private int levels;
  private Outcome.Flow flow = Outcome.Flow.NONE;

  private record Reading(InputSummary summary, long checksum) {}

  public void time(String phase, Runnable work) {
    long started = System.nanoTime();
    work.run();
    phases.merge(phase, Duration.ofNanos(System.nanoTime() - started), Duration::plus);
  }

  /// Records a reading of `input`, which must agree with any earlier one.
  public void read(Object input, InputSummary summary, long checksum) {
    var reading = new Reading(summary, checksum);
    var earlier = readings.put(input, reading);
    if (earlier != null && !earlier.equals(reading)) {
      throw BitsieveException.changedBetweenPasses(summary.name());
    }
  }

  public InputSummary summaryOf(Object input) {
    return requireNonNull(readings.get(input)).summary;
  }

  public void addFlow(long screenedOut, long spilled, long joined) {
    flow = flow.plus(new Outcome.Flow(screenedOut, spilled, joined));
  }

  public void addShard(long tableBytes) {
    shardBytes.add(tableBytes);
  }

  /// Counts memory that was taken or, if negative, given back.
  public synchronized void hold(long bytes) {
    memory += bytes;
    peakMemory = Math.max(peakMemory, memory);
  }

  /// Gives back all memory but `bytes`.
  public synchronized void holdOnly(long bytes) {
    hold(bytes - memory);
  }

  public synchronized void reachLevel(int level) {
    levels = Math.max(levels, level);
  }

  public synchronized Outcome.Cost cost(
      Plan.Method method, int passes, long tableLimit, ScratchSpace scratch) {
    return new Outcome.Cost(
        method,
        List.copyOf(shardBytes),
        tableLimit,
        levels,
        passes,
        flow,
        scratch.bytesWritten(),
        scratch.peakBytes(),
        peakMemory,
        Collections.unmodifiableMap(phases));
  }
}
