package dev.bitsieve.cli;

import dev.bitsieve.input.Lines;
import dev.bitsieve.shard.LinePlan;
import dev.bitsieve.shard.LineReport;
import dev.bitsieve.shard.LineSets;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `bitsieve lines`.
@Command(
    name = "lines",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Exact set operations on lines, for files of any size.",
    description = {
      "",
      "  intersect A B   lines in both",
      "  subtract A B    lines of A that are not in B",
      "  union A B       lines in either",
      "  distinct FILE   every line",
      "  once FILE       lines that appear exactly once",
      "",
      "A result holds each line once, in no promised order.",
      ""
    })
final class LinesCommand extends SetCommand {
  @Option(
      names = "--plan",
      description = "Say what shards, passes and scratch to expect, and stop.")
  boolean planOnly;

  @Override
  public Class<?> resultType() {
    return planOnly ? LinePlan.class : LineReport.class;
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console, LineSets.DEFAULT_MEMORY);
    var sets =
        choose(console).resources(resources).scratch(scratch.folder()).scratchLimit(scratch.limit);
    if (planOnly) {
      var plan = OutputOptions.fileIn(output.file).map(sets::plan).orElseGet(sets::plan);
      return new Answer(plan, plan + "\n").shownOn(console);
    }
    return output.<LineReport>deliver(
        console, sets::writeTo, sets::writeTo, sets::run, LineReport::count);
  }

  private LineSets choose(Console console) {
    IntFunction<Lines> ofPair = i -> input.lines(operands(2).get(i), console);
    Supplier<Lines> only = () -> input.lines(operands(1).getFirst(), console);
    return switch (operation) {
      case "intersect" -> LineSets.intersect(ofPair.apply(0), ofPair.apply(1));
      case "subtract" -> LineSets.subtract(ofPair.apply(0), ofPair.apply(1));
      case "union" -> LineSets.union(ofPair.apply(0), ofPair.apply(1));
      case "distinct" -> LineSets.distinct(only.get());
      case "once" -> LineSets.once(only.get());
      default -> throw unknownOperation();
    };
  }
}
