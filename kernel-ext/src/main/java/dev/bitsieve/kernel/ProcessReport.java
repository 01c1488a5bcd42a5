package dev.bitsieve.kernel;

import dev.bitsieve.cli.RunFigures;
import dev.bitsieve.display.Way;
import dev.bitsieve.job.BitsieveException;
import java.time.Duration;
import java.util.OptionalLong;

/// What a command that `%bitsieve` ran as a process of its own found and took.
public final class ProcessReport {
  private final String printed;
  private final Duration time;
  private final RunFigures figures;

  ProcessReport(String printed, Duration time, RunFigures figures) {
    this.printed = printed;
    this.time = time;
    this.figures = figures;
  }

  /// All that it printed, with the middle of a long result left out.
  public String printed() {
    return printed;
  }

  /// From the start of the process to its end.
  public Duration time() {
    return time;
  }

  public double seconds() {
    return (double) time.toNanos() / 1e9;
  }

  /// The bytes of the whole process at its peak, where the system tells them.
  public OptionalLong peakMemory() {
    return figures.peakMemory() == 0 ? OptionalLong.empty() : OptionalLong.of(figures.peakMemory());
  }

  /// The size of a set operation's result.
  public long count() {
    return way().kept();
  }

  /// Of a result of lines, as `Lines.checksum()` would give it.
  public long checksum() {
    var _ = way();
    return figures.checksum();
  }

  /// Where a set operation's keys went.
  public Way way() {
    var way = figures.way();
    if (way == null) {
      throw new BitsieveException(
          "This command ran no set operation, so it has only printed(), time() and peakMemory().");
    }
    return way;
  }

  @Override
  public String toString() {
    return printed;
  }
}
