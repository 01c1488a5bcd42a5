package dev.bitsieve.cli;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that say how files are read, and the opening of those files.
final class InputOptions {
  /// In place of an option's value: this input has none.
  private static final String NONE = "-";

  @Option(
      names = "--column",
      paramLabel = "NAME|NUMBER",
      description =
          "Read a column of CSV, TSV, JSON Lines or Parquet; a,b is a key of two. A number counts from 1, and needs --header or --no-header. Give it once, or once for each input, where - is the whole line.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--field",
      paramLabel = "N",
      description = "Read the Nth run of non-blanks, as awk does. Once, or once for each input.")
  List<String> fields = new ArrayList<>();

  @Option(names = "--ignore-case", description = "Compare keys in any letter case.")
  boolean ignoreCase;

  @Option(names = "--trim", description = "Drop the spaces around keys.")
  boolean trim;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether a table's first row is a header.")
  @Nullable Boolean header;

  @Option(
      names = "--separator",
      paramLabel = "C",
      description =
          "The character between columns, or between the integers on a line; 'tab' for a tab. Once, or once for each input.")
  List<String> separators = new ArrayList<>();

  @Option(
      names = "--skip",
      paramLabel = "N",
      description = "The lines above each file's header or data. Once, or once for each input.")
  List<String> skips = new ArrayList<>();

  @Option(names = "--ragged", description = "Rows may be of uneven width.")
  boolean ragged;

  @Option(names = "--quoted", description = "Quoted cells of a TSV may hold tabs and line breaks.")
  boolean quoted;

  @Option(
      names = "--raw",
      description =
          "As comm: only LF ends a line, and every byte and empty line counts. With --column: quotes are data.")
  boolean raw;

  @Option(
      names = "--skip-ipv6",
      description = "For ints: count IPv6 lines, which are otherwise an error.")
  boolean skipIpv6;

  private final Map<String, Lines> opened = new HashMap<>();

  Lines lines(String operand, Console console) {
    return lines(List.of(operand), console).getFirst();
  }

  List<Lines> lines(List<String> operands, Console console) {
    if (skipIpv6) {
      throw new IllegalArgumentException(
          "--skip-ipv6 is for 'ints'. As text, an IPv6 address is a key like any other.");
    }
    var all =
        IntStream.range(0, operands.size())
            .mapToObj(input -> open(operands, input, console))
            .toList();
    if (!separators.isEmpty()
        && all.stream().noneMatch(lines -> lines.isColumn() || lines.isWholeRecords())) {
      throw new IllegalArgumentException("--separator divides a table, so pick a --column too.");
    }
    requireHeaderIsUsed(all.stream().anyMatch(lines -> lines.isColumn() || lines.isWholeRecords()));
    return all;
  }

  Integers integers(String operand, Console console) {
    return integers(List.of(operand), console).getFirst();
  }

  List<Integers> integers(List<String> operands, Console console) {
    requireHeaderIsUsed(!columns.isEmpty());
    return IntStream.range(0, operands.size())
        .mapToObj(input ->
            operands.get(input).startsWith(GenerateCommand.OPERAND)
                ? GenerateCommand.parse(operands.get(input), new GenerateCommand.Ints()).integers()
                : Integers.of(open(operands, input, console)))
        .toList();
  }

  private void requireHeaderIsUsed(boolean isUsed) {
    if (Boolean.TRUE.equals(header) && !isUsed) {
      throw new IllegalArgumentException(
          "--header describes a table, so pick a column too, as in --column 1; or use --skip 1.");
    }
  }

  private Lines open(List<String> operands, int input, Console console) {
    var operand = operands.get(input);
    if (operand.equals("-") && opened.containsKey(operand)) {
      throw new IllegalArgumentException("Standard input can be only one of the inputs.");
    }
    var selection = selection(input, operands.size());
    return opened.computeIfAbsent(operand, _ -> source(operand, console)).selecting(_ -> selection);
  }

  /// Where tables meet plain lists, what describes a table is left to the tables.
  private Selection selection(int input, int inputs) {
    var options = new HashMap<String, String>();
    Map.of("column", columns, "field", fields, "separator", separators, "skip", skips)
        .forEach((name, values) ->
            valueFor(name, values, input, inputs).ifPresent(value -> options.put(name, value)));
    Map.of(
            "ignore-case",
            ignoreCase,
            "trim",
            trim,
            "ragged",
            ragged,
            "quoted",
            quoted,
            "raw",
            raw,
            "skip-ipv6",
            skipIpv6)
        .forEach((name, isOn) -> options.put(name, isOn.toString()));
    boolean anyIsNumber = columns.stream().anyMatch(InputOptions::isNumber);
    if (header != null
        && (columns.isEmpty()
            || (options.containsKey("column")
                && (isNumber(options.get("column")) || !anyIsNumber)))) {
      options.put("header", header.toString());
    }
    if (!columns.isEmpty() && !options.containsKey("column") && separators.size() == 1) {
      options.remove("separator");
    }
    return Selection.parse(name -> Optional.ofNullable(options.get(name)));
  }

  private static boolean isNumber(@Nullable String column) {
    return column != null && CsvColumn.parse(column, null).names().isEmpty();
  }

  private static Optional<String> valueFor(
      String option, List<String> values, int input, int inputs) {
    if (values.size() > 1 && values.size() != inputs) {
      throw new IllegalArgumentException(
          "--%s is given %d times for %s. Give it once, or once for each input%s."
              .formatted(
                  option,
                  values.size(),
                  Quantities.count(inputs, "input"),
                  option.equals("column") ? "; a key of two columns is written a,b" : ""));
    }
    if (values.size() == 1 && option.equals("separator")) {
      return Optional.of(values.getFirst());
    }
    return values.stream()
        .skip(values.size() > 1 ? input : 0)
        .findFirst()
        .filter(value -> !value.equals(NONE));
  }

  /// A command sees each file as it stood at the start, however often it reads it.
  private static Lines source(String operand, Console console) {
    if (operand.startsWith(GenerateCommand.OPERAND)) {
      return GenerateCommand.parse(operand, new GenerateCommand.Text()).lines();
    }
    StandardOutput.requireApart(console, operand);
    if (!operand.equals("-")) {
      var lines = Lines.of(operand).pinned();
      lines.files().forEach(file -> StandardOutput.requireApart(console, file.toString()));
      return lines;
    }
    if (console instanceof Console.Terminal terminal) {
      return Lines.of(terminal.in(), "standard input");
    }
    throw new IllegalArgumentException("A notebook has no standard input. Name a file.");
  }
}
