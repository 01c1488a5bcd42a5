package dev.bitsieve.cli;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `bitsieve generate`, and the operands that stand for its output.
@Command(
    name = "generate",
    header = "Seeded test data whose right answers are known.",
    subcommands = {GenerateCommand.Ints.class, GenerateCommand.Text.class})
final class GenerateCommand {
  /// Starts an operand such as `generate:n=1e9,side=b`, which takes these commands' options.
  static final String OPERAND = "generate:";

  static <T> T parse(String operand, T generator) {
    var options =
        Pattern.compile(",")
            .splitAsStream(operand.substring(OPERAND.length()))
            .map(option -> "--" + option);
    try {
      Cli.parserOf(generator).parseArgs(options.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      throw new IllegalArgumentException(
          operand + ": " + e.getMessage() + ". See 'bitsieve generate --help'.", e);
    }
    return generator;
  }

  /// The options of both generators.
  abstract static class Generator implements Action {
    @Option(
        names = "--n",
        required = true,
        paramLabel = "COUNT",
        description = "How many, such as 4e9.")
    Long count = 0L;

    @Option(names = "--seed", paramLabel = "SEED", description = "Default: 1.")
    long seed = 1;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Write here.")
    @Nullable Path file;

    /// With nowhere to write, a notebook gets the generator itself.
    Object deliver(
        Console console,
        Object generator,
        FileFormat format,
        Function<OutputStream, Object> write) {
      return OutputOptions.fileIn(file)
          .map(path -> OutputFile.of(path, format).writeAndGet(write))
          .orElseGet(() ->
              console instanceof Console.Terminal terminal
                  ? write.apply(terminal.out())
                  : generator);
    }
  }

  @Command(
      name = "ints",
      sortOptions = false,
      header = "Unsigned 32-bit values: decimal text, or binary for -o X.u32.")
  static final class Ints extends Generator {
    @Option(
        names = "--distinct",
        description = "No value twice. Default: independent uniform draws.")
    boolean distinct;

    Integers integers() {
      return distinct ? Integers.distinct(count, seed) : Integers.uniform(count, seed);
    }

    @Override
    public Class<?> resultType() {
      return OutputOptions.fileIn(file).isPresent() ? String.class : Integers.class;
    }

    @Override
    public Object run(Console console) {
      var format = file == null ? IntegerFormat.DECIMAL : IntegerFormat.of(file);
      return deliver(
          console,
          integers(),
          format == IntegerFormat.U32 ? FileFormat.U32 : FileFormat.TEXT,
          out -> "Wrote " + Quantities.count(format.write(integers(), out).count(), "value"));
    }
  }

  @Command(
      name = "lines",
      sortOptions = false,
      header = "One side of a pair of inputs with a known overlap. Run it once for each side.")
  static final class Text extends Generator {
    enum Side {
      A,
      B,
      SHARED
    }

    @Option(
        names = "--side",
        paramLabel = "SIDE",
        description = "a (default), b, or shared for their true intersection.")
    Side side = Side.A;

    @Option(
        names = "--shared",
        paramLabel = "FRACTION",
        description = "Of a side's different lines. Default: 0.1.")
    double shared = 0.1;

    @Option(
        names = "--style",
        paramLabel = "STYLE",
        description = "queries (10 bytes, default) or urls (64 on average).")
    LineStyle style = LineStyle.QUERIES;

    @Option(
        names = "--repeats",
        paramLabel = "TIMES",
        description = "How often each of the --n different lines appears. Default: 1.")
    int repeats = 1;

    @Option(
        names = "--zipf",
        description = "Draw the repeats by Zipf's law, so that a few lines are very common.")
    boolean zipf;

    private LinePair pair() {
      var pair = LinePair.of(count, shared, seed).as(style);
      return zipf ? pair.repeatedByZipf(repeats) : pair.repeated(repeats);
    }

    Lines lines() {
      return switch (side) {
        case A -> pair().a();
        case B -> pair().b();
        case SHARED -> pair().shared();
      };
    }

    @Override
    public Class<?> resultType() {
      return OutputOptions.fileIn(file).isPresent() ? String.class : Lines.class;
    }

    @Override
    public Object run(Console console) {
      return deliver(
          console,
          lines(),
          FileFormat.TEXT,
          out ->
              "Wrote %s; the two sides share %s"
                  .formatted(
                      Quantities.count(
                          lines().writeTo(out, Resources.defaults(), () -> _ -> {}).count(),
                          "line"),
                      Quantities.count(pair().distinctShared())));
    }
  }
}
