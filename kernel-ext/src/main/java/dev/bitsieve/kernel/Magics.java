package dev.bitsieve.kernel;

import dev.bitsieve.cli.Cli;
import dev.bitsieve.cli.Console;
import dev.bitsieve.cli.Draft;
import dev.bitsieve.display.Card;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// What the magics do.
record Magics(Output output, Variables variables) {
  static final Set<String> NAMES =
      Set.of("ints", "lines", "bloom", "generate", "bitsieve", "memory");

  private static List<List<String>> examples() {
    return List.of(
        List.of("%ints once ids.csv --column id", choicesOf("ints") + ", on integers"),
        List.of(
            "%lines intersect a.log \"my b.log\" -o both.txt", choicesOf("lines") + ", on lines"),
        List.of("%bloom size --n 1e6 --p 0.01", choicesOf("bloom")),
        List.of("%generate ints --n 1e6 -o ids.txt", "test data: " + choicesOf("generate")),
        List.of("var r = %bloom sweep --k 1..12 --n ${n}", "keep a result; use a variable"),
        List.of("%lines --help", "the options of a command"),
        List.of(
            "%bitsieve lines intersect a b --count",
            "run a command as a process of its own, with its true peak memory"),
        List.of("%%time", "as a cell's first line: time the cell"),
        List.of("%memory", "the heap, and the large variables"),
        List.of("exploreBloom(); explore(bitmap);", "sliders"),
        List.of("show(a, b);", "show several values from one cell"));
  }

  private static String choicesOf(String command) {
    var next = new Draft(List.of(command)).nextWords();
    return String.join(", ", next.stream().filter(word -> !word.startsWith("-")).toList());
  }

  /// The command that a magic runs, as far as `words` spell it.
  static Draft draft(String name, List<String> words) {
    return new Draft(name.equals("bitsieve") ? words : command(name, words));
  }

  private static List<String> command(String name, List<String> words) {
    return Stream.concat(Stream.of(name), words.stream()).toList();
  }

  /// The type that `var r = %name words` declares.
  static Class<?> resultType(String name, List<String> words) {
    return switch (name) {
      case "memory" -> Card.class;
      case "bitsieve" -> words.isEmpty() ? Card.class : ProcessReport.class;
      default -> draft(name, words).resultType();
    };
  }

  Object run(String name, List<String> arguments) {
    Object result =
        switch (name) {
          case "memory" -> memory();
          case "bitsieve" ->
              arguments.isEmpty()
                  ? Card.titled("bitsieve").with(Notebook.table("Type, For", examples()))
                  : OwnProcess.run(arguments, output);
          default -> Cli.execute(command(name, arguments), new Console.Notebook());
        };
    output.show(result);
    return result;
  }

  private Card memory() {
    System.gc(); // so that garbage does not count as in use
    var runtime = Runtime.getRuntime();
    var large = variables.large();
    return Card.titled("Memory")
        .figure("In use", Quantities.bytes(runtime.totalMemory() - runtime.freeMemory()))
        .figure("Heap limit", Quantities.bytes(runtime.maxMemory()))
        .with(large.isEmpty() ? "No variable holds a megabyte." : large)
        .with("To free a variable, set it to null.");
  }
}
