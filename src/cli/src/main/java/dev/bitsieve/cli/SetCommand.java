package dev.bitsieve.cli;

import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Report;
import dev.bitsieve.sets.SetJob;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/// What the set operations on integers and on lines share: their operands and options.
abstract class SetCommand implements Action {
  /// An operation as the help lists it.
  record Usage(String name, String operands, String meaning) {
    static Usage of(Operation operation) {
      return new Usage(operation.toString(), operation.operands(), operation.meaning());
    }

    @Override
    public String toString() {
      return "  %-24s %s".formatted(name + " " + operands, meaning);
    }
  }

  @Mixin OutputOptions output = new OutputOptions();

  @Option(
      names = "--rows",
      description =
          "Give whole rows, byte for byte, in their order and under their header. For distinct and union, the first of each key.")
  boolean rows;

  @Option(names = "--ordered", description = "Give keys in the order of their first appearance.")
  boolean ordered;

  @Option(names = "--plan", description = "Say what passes and scratch to expect, and stop.")
  boolean planOnly;

  @Mixin InputOptions input = new InputOptions();
  @Mixin ResourceOptions limits = new ResourceOptions();
  @Mixin ScratchOptions scratch = new ScratchOptions();

  @Parameters(
      index = "0",
      arity = "1",
      paramLabel = "OPERATION",
      description = "One of those above.")
  String operation = "";

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description =
          "A file, folder, archive or quoted glob; - for standard input; or a generator, such as generate:n=1e6,seed=2.")
  List<String> operands = new ArrayList<>();

  /// The operations that it offers.
  abstract List<Usage> usages();

  /// What its help says below them.
  abstract String notes();

  abstract Class<?> reportType();

  @Spec
  void describe(CommandSpec spec) {

    var lines = Stream.of(List.of(""), usages(), List.of("", notes(), "")).flatMap(List::stream);
    spec.usageMessage().description(lines.map(Object::toString).toArray(String[]::new));
  }

  @Override
  public Class<?> resultType() {
    return planOnly ? Plan.class : reportType();
  }

  @Override
  public List<String> nextWords() {
    return operation.isEmpty() ? usages().stream().map(Usage::name).toList() : List.of();
  }

  /// The operation that was named, if it has enough operands.
  Operation chosen() {
    var chosen = Operation.named(operation);
    if (operands.size() < chosen.leastOperands()) {
      throw new IllegalArgumentException(
          "'%s' takes at least %s, but got %d. A folder or a quoted glob is one input: for all its keys, use 'distinct'."
              .formatted(
                  operation, Quantities.count(chosen.leastOperands(), "file"), operands.size()));
    }
    return chosen;
  }

  /// Gives `job` what the options ask for.
  <J extends SetJob<J, ?, ?>> J configured(J job, Resources resources) {
    J asked = rows ? job.rows() : ordered ? job.ordered() : job;
    return asked.resources(resources).scratch(scratch.folder()).scratchLimit(scratch.limit);
  }

  /// Plans or runs `job`. A notebook that is given no file holds the whole result in its report.
  <R extends Report<?>> Object deliver(SetJob<?, ?, R> job, Console console) {
    if (planOnly) {
      var plan = OutputOptions.fileIn(output.file).map(job::plan).orElseGet(job::plan);
      return new Answer(plan, plan + "\n").shownOn(console);
    }
    return output.<R>deliver(
        console,
        job::writeTo,
        job::writeTo,
        output.countOnly ? job::run : job::keep,
        Report::count);
  }
}
