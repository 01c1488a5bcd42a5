package dev.bitsieve.cli;

import dev.bitsieve.sets.Operation;
import dev.bitsieve.shard.LineReport;
import dev.bitsieve.shard.LineSets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `bitsieve lines`.
@Command(
    name = "lines",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Exact set operations on lines and keys, for files of any size.")
final class LinesCommand extends SetCommand {
  @Option(
      names = "--min",
      paramLabel = "N",
      description = "For counts: only the keys that appear at least N times.")
  @Nullable Long min;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "For counts: only the N most frequent keys, the most frequent first.")
  @Nullable Long top;

  @Override
  List<Usage> usages() {
    return Stream.of(Operation.values()).map(Usage::of).toList();
  }

  @Override
  String notes() {
    return "A result holds each key once, in no promised order unless one is asked for.";
  }

  @Override
  Class<?> reportType() {
    return LineReport.class;
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console, LineSets.DEFAULT_MEMORY);
    var job = LineSets.of(chosen(), input.lines(operands, console));
    job = min == null ? job : job.min(min);
    job = top == null ? job : job.top(top);
    return deliver(configured(job, resources), console);
  }
}
