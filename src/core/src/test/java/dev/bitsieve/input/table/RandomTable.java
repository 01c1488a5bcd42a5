package dev.bitsieve.input.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.Inputs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// A table as somebody might save it, which knows its keys. A wild one has cells, titles and
/// comments that are made to be taken for one another.
final class RandomTable {
  private static final List<String> NAMES =
      List.of("id", "name", "state", "note", "e-mail", "first name", "größe");
  private static final List<String> PLAIN_PIECES =
      List.of("oak", "Ann", "é", "中", "x1", "7", "42", " ", ",", ";", "|", "\"", "#", "'");
  private static final List<String> WILD_PIECES =
      List.of("ID", "Note", "a", ",", ";", "|", "\t", "\"", "#", "5");
  private static final List<String> TITLES =
      List.of("Monthly report", "Exported for the team", "Sales (all regions)");
  private static final List<String> WILD_TITLES =
      List.of("Report", "Report, May", "a;b", "He said \"stop", "Q1|Q2", "id list");
  private static final List<String> COMMENTS =
      List.of("# made by a script", "## version=4", "#", "# note: \"x\" is odd");

  final char separator;
  final List<String> header;
  final int place;
  final List<String> keys = new ArrayList<>();
  final List<String> rows = new ArrayList<>();
  final List<String> parts = new ArrayList<>();
  boolean titleLooksLikeHeader;
  boolean needsQuoted;
  int records;

  private final Random random;
  private final boolean isWild;
  private final String lineEnd;
  private final boolean quotesAll;

  RandomTable(Random random, boolean isWild) {
    this.random = random;
    this.isWild = isWild;
    separator = ",,;\t|".charAt(random.nextInt(5));
    lineEnd = any(List.of("\n", "\n", "\r\n", "\r"));
    quotesAll = random.nextInt(5) == 0;
    var names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    header = names.subList(0, random.nextInt(isWild ? 1 : 2, 6));
    place = random.nextInt(header.size());

    var top = top();
    var tail = header.size() > 1 && random.nextInt(6) == 0 ? String.valueOf(separator) : "";
    for (int part = random.nextInt(3); part >= 0; part--) {
      var text = new StringBuilder(random.nextInt(4) == 0 ? "\uFEFF" : "");
      top.forEach(line -> text.append(line).append(lineEnd));
      records += top.size();
      for (int row = random.nextInt(isWild ? 0 : 2, 40); row > 0; row--) {
        text.append(random.nextInt(12) == 0 ? blankRow() : row(tail));
        records++;
      }
      parts.add(text.toString());
    }
  }

  private List<String> top() {
    var lines = new ArrayList<String>();
    for (int i = random.nextInt(6) - 3; i > 0; i--) {
      lines.add(any(COMMENTS));
    }
    if (random.nextInt(3) == 0) {
      var title = any(isWild && header.size() > 1 ? WILD_TITLES : TITLES);
      lines.add(
          random.nextBoolean()
              ? title
              : cell(title) + String.valueOf(separator).repeat(header.size() - 1));
      titleLooksLikeHeader =
          header.size() == 1
              || (header.size() == 2
                  && lines.getLast().equals(title)
                  && title.indexOf(separator) >= 0);
      lines.addAll(Collections.nCopies(random.nextInt(2), ""));
    }
    boolean shouts = random.nextInt(4) == 0;
    lines.add(
        line(header.stream().map(name -> shouts ? name.toUpperCase(Locale.ROOT) : name).toList()));
    return lines;
  }

  private String blankRow() {
    return (random.nextBoolean() ? "" : String.valueOf(separator).repeat(header.size() - 1))
        + lineEnd;
  }

  private String row(String tail) {
    var cells = new ArrayList<String>();
    for (int column = 0; column < header.size(); column++) {
      cells.add(random.nextInt(10) == 0 && header.size() > 1 ? "" : text(column != place));
    }
    // A row of nothing is blank, and the header over again is a repeat of it.
    if (cells.stream().allMatch(String::isBlank)
        || String.join("", cells).equalsIgnoreCase(String.join("", header))) {
      cells.set(place, "k");
    }
    if (!cells.get(place).isEmpty()) {
      keys.add(cells.get(place));
    }
    rows.add(line(cells) + tail + lineEnd);
    return rows.getLast();
  }

  /// No cell starts with a space, as those of a spaced table do, and no row as a comment does.
  private String text(boolean mayBreak) {
    var text = new StringBuilder(any(isWild ? WILD_PIECES : PLAIN_PIECES.subList(0, 7)));
    for (int i = random.nextInt(4); i > 0; i--) {
      text.append(
          mayBreak && random.nextInt(15) == 0
              ? any(List.of("\n", "\r", "\r\n"))
              : any(isWild ? WILD_PIECES : PLAIN_PIECES));
    }
    return text.toString();
  }

  private String line(List<String> cells) {
    return cells.stream().map(this::cell).collect(Collectors.joining(String.valueOf(separator)));
  }

  /// Most writers leave a quote in the middle of a cell to the reader's good sense; some quote it.
  private String cell(String text) {
    boolean breaks = text.contains("\n") || text.contains("\r");
    boolean divides = text.indexOf(separator) >= 0;
    needsQuoted |= (breaks && "\t|".indexOf(separator) >= 0) || (divides && separator == '\t');
    boolean mustQuote =
        breaks || divides || text.startsWith("\"") || (header.size() == 1 && text.contains("\""));
    return quotesAll || mustQuote || (text.contains("\"") && text.length() % 2 == 0)
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /// The parts joined as by `cat`, or in an archive; and perhaps compressed.
  byte[] save() throws IOException {
    var files = new TreeMap<String, byte[]>();
    var charset =
        random.nextInt(8) == 0 && parts.getFirst().startsWith("\uFEFF")
            ? StandardCharsets.UTF_16LE
            : UTF_8;
    parts.forEach(part -> files.put("part-" + files.size(), part.getBytes(UTF_8)));
    byte[] bytes =
        switch (random.nextInt(6)) {
          case 0 -> Inputs.zip(files);
          case 1 -> Inputs.tar(files);
          default -> String.join("", parts).getBytes(charset);
        };
    return random.nextInt(4) == 0 ? Inputs.compress(any(Inputs.COMPRESSIONS), bytes) : bytes;
  }
}
