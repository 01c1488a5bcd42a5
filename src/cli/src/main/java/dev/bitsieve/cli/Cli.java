package dev.bitsieve.cli;

import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Quantities;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/// Parses and runs a command line.
@Command(
    name = "bitsieve",
    description =
        "Bitmaps, Bloom filters and hash sharding for data that is too big for a HashSet.",
    footer = {
      "",
      "With Jupyter: install [--uninstall]. In a checkout: lab, run, test, build, bench.",
      "Exit status: 0 done, 1 failed, 2 wrong usage."
    })
public final class Cli {
  /// The help text that a command line asked for.
  public record Help(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("ints", IntsCommand.class);
    COMMANDS.put("lines", LinesCommand.class);
    COMMANDS.put("bloom", BloomCommand.class);
    COMMANDS.put("generate", GenerateCommand.class);
  }

  private Cli() {}

  /// Runs a command and returns its result, whose `toString` is the summary. Wrong usage is an
  /// `IllegalArgumentException`.
  public static Object execute(List<String> arguments, Console console) {
    var parser = parserFor(arguments);
    CommandLine chosen;
    try {
      var parsed = parser.parseArgs(arguments.toArray(String[]::new)).asCommandLineList();
      chosen = parsed.getLast();
      if (parser.isVersionHelpRequested()) {
        return new Help("bitsieve " + Cli.class.getPackage().getImplementationVersion() + "\n");
      }
      if (parsed.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
        return new Help(usage(chosen));
      }
    } catch (ParameterException e) {
      var name = e.getCommandLine().getCommandSpec().qualifiedName();
      throw new IllegalArgumentException(e.getMessage() + "\nSee '" + name + " --help'.", e);
    }
    if (chosen.getCommand() instanceof Action action) {
      return Caller.withFlags(() -> action.run(console));
    }
    throw new IllegalArgumentException("Name a command.\n" + usage(chosen));
  }

  /// The parser of a whole command line.
  static CommandLine parserFor(List<String> arguments) {
    var parser = parserOf(new Cli());
    if (arguments.isEmpty() || !COMMANDS.containsKey(arguments.getFirst())) {
      COMMANDS.forEach((name, command) -> parser.addSubcommand(name, parserOf(command)));
    } else {
      // Reading a command's annotations is slow, so only the one that is named is read.
      parser.addSubcommand(arguments.getFirst(), parserOf(COMMANDS.get(arguments.getFirst())));
    }
    return parser;
  }

  static CommandLine parserOf(Object command) {
    return new CommandLine(command)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .registerConverter(Long.class, text -> convert(text, Quantities::parseCount))
        .registerConverter(Double.class, Cli::number)
        .registerConverter(double.class, Cli::number);
  }

  private static double number(String text) {
    try {
      return Quantities.parseNumber(text.strip()).doubleValue();
    } catch (NumberFormatException _) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a number. Write it like 0.01, 1e-2 or 1%.");
    }
  }

  private static String usage(CommandLine command) {
    return command.getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  static long convert(String text, ToLongFunction<String> parser) {
    try {
      return parser.applyAsLong(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }
}
