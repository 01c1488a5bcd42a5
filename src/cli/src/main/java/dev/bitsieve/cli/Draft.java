package dev.bitsieve.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;

/// A command line that may be unfinished or wrong, and what an editor can know of it.
public final class Draft {
  private final List<String> words;
  private final List<CommandLine> commands;

  public Draft(List<String> words) {
    this.words = List.copyOf(words);
    var parser = Cli.parserFor(words);
    tolerateErrors(parser);
    commands = parser.parseArgs(words.toArray(String[]::new)).asCommandLineList();
  }

  private static void tolerateErrors(CommandLine command) {
    command.getCommandSpec().parser().collectErrors(true);
    command.getSubcommands().values().forEach(Draft::tolerateErrors);
  }

  /// The type of what [Cli#execute] would return to a notebook.
  public Class<?> resultType() {
    if (commands.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
      return Cli.Help.class;
    }
    return commands.getLast().getCommand() instanceof Action action
        ? action.resultType()
        : Object.class;
  }

  /// The commands, operations, options or values of an option that may come next.
  public List<String> nextWords() {
    var spec = commands.getLast().getCommandSpec();
    var next = new ArrayList<String>();
    var last = words.isEmpty() ? null : spec.optionsMap().get(words.getLast());
    if (last != null && last.arity().min() > 0) {
      if (last.completionCandidates() != null) {
        last.completionCandidates().forEach(value -> next.add(value.toLowerCase(Locale.ROOT)));
      }
      return next;
    }
    next.addAll(spec.subcommands().keySet());
    if (spec.userObject() instanceof Action action) {
      next.addAll(action.nextWords());
    }
    spec.options().stream()
        .filter(option -> !option.hidden())
        .forEach(option -> next.addAll(List.of(option.names())));
    return next;
  }

  /// The help of the command, as far as it is named.
  public String usage() {
    return commands.getLast().getUsageMessage(CommandLine.Help.Ansi.OFF);
  }
}
