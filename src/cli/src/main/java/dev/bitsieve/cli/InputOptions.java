package dev.bitsieve.cli;

import dev.bitsieve.bitmap.IntegerFormat;
import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.interop.RoaringFormat;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that say how files are read, and the opening of those files.
final class InputOptions {
  @Option(
      names = "--column",
      paramLabel = "NAME|NUMBER",
      description =
          "Read one column of CSV or TSV. A number counts from 1, and needs --header or --no-header.")
  @Nullable String column;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether the table's first row is a header.")
  @Nullable Boolean header;

  @Option(
      names = "--separator",
      paramLabel = "C",
      description =
          "The character between columns, or between the integers on a line; 'tab' for a tab.")
  @Nullable String separator;

  @Option(
      names = "--raw",
      description =
          "As comm: only LF ends a line, and every byte and empty line counts. With --column: quotes are data.")
  boolean raw;

  private final Map<String, Lines> opened = new HashMap<>();

  Lines lines(String operand, Console console) {
    if (separator != null && column == null) {
      throw new IllegalArgumentException("--separator divides a table, so pick a --column too.");
    }
    return open(operand, console);
  }

  Integers integers(String operand, Console console) {
    if (operand.startsWith(GenerateCommand.OPERAND)) {
      return GenerateCommand.parse(operand, new GenerateCommand.Ints()).integers();
    }
    if (!operand.equals("-") && column == null && separator == null && header == null) {
      StandardOutput.requireApart(console, operand);
      var file = Path.of(operand);
      return isRoaring(operand) ? RoaringFormat.integers(file) : Integers.of(file);
    }
    var lines = open(operand, console);
    return column == null && separator != null
        ? Integers.of(lines, CsvColumn.parseSeparator(separator))
        : Integers.of(lines);
  }

  static boolean isRoaring(String operand) {
    var file = Path.of(operand);
    return IntegerFormat.of(file) != IntegerFormat.U32 && RoaringFormat.recognises(file);
  }

  private Lines open(String operand, Console console) {
    if (header != null && column == null) {
      throw new IllegalArgumentException(
          "--header and --no-header describe a table, so pick a column too, as in --column 1.");
    }
    if (opened.containsKey(operand)) {
      if (operand.equals("-")) {
        throw new IllegalArgumentException("Standard input can be only one of the inputs.");
      }
      return opened.get(operand);
    }
    var lines = raw ? source(operand, console).raw() : source(operand, console);
    opened.put(operand, column == null ? lines : lines.column(column(column)));
    return opened.get(operand);
  }

  private static Lines source(String operand, Console console) {
    if (operand.startsWith(GenerateCommand.OPERAND)) {
      return GenerateCommand.parse(operand, new GenerateCommand.Text()).lines();
    }
    StandardOutput.requireApart(console, operand);
    if (!operand.equals("-")) {
      return Lines.of(Path.of(operand));
    }
    if (console instanceof Console.Terminal terminal) {
      return Lines.of(terminal.in(), "standard input");
    }
    throw new IllegalArgumentException("A notebook has no standard input. Name a file.");
  }

  private CsvColumn column(String column) {
    var chosen = CsvColumn.parse(column, header);
    return separator == null ? chosen : chosen.separatedBy(CsvColumn.parseSeparator(separator));
  }
}
