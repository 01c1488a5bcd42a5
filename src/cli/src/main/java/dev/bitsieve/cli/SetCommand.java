package dev.bitsieve.cli;

import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/// What the set operations on integers and on lines share: their operands and options.
@SuppressWarnings("NullAway.Init") // picocli sets the spec
abstract class SetCommand implements Action {
  @Spec CommandSpec spec;

  @Mixin OutputOptions output = new OutputOptions();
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
          "A file, maybe gzip or zstd; - for standard input; or a generator, such as generate:n=1e6,seed=2.")
  List<String> operands = new ArrayList<>();

  @Override
  public List<String> nextWords() {
    // The help lists the operations, one to an indented line.
    return Stream.of(spec.usageMessage().description())
        .filter(line -> operation.isEmpty() && line.startsWith("  "))
        .map(line -> line.strip().split(" ", 2)[0])
        .toList();
  }

  /// The operands, of which the operation takes exactly `count`.
  List<String> operands(int count) {
    if (operands.size() != count) {
      throw new IllegalArgumentException(
          "'%s %s' takes %s, but got %d."
              .formatted(spec.name(), operation, Quantities.count(count, "file"), operands.size()));
    }
    return operands;
  }

  IllegalArgumentException unknownOperation() {
    return new IllegalArgumentException(
        "There is no operation '%s'. See '%s --help'.".formatted(operation, spec.qualifiedName()));
  }
}
