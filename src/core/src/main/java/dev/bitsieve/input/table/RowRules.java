package dev.bitsieve.input.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Which records below a table's header are rows of data.
final class RowRules {
  private static final int PREFIX_BYTES = 16;

  final Dialect dialect;
  final Selection selection;
  final int[] places;
  final int fewestCells;
  final int mostCells;
  final boolean allowsQuotedBreaks;

  private final Layout layout;
  private final List<String> headings;
  private final Set<String> foldedHeadings;
  private final Set<String> linesAbove;
  private final boolean hasComments;
  // By its first byte in lower case, how a record starts that may repeat the header or a title.
  private final byte[][][] prefixes = new byte[256][0][];

  RowRules(Layout layout, Selection selection) {
    this.layout = layout;
    this.selection = selection;
    dialect = layout.dialect();
    places = layout.places().stream().mapToInt(Integer::intValue).toArray();
    boolean ragged = selection.has(Flag.RAGGED);
    fewestCells = ragged ? 1 : layout.fewestCells();
    mostCells = ragged ? Integer.MAX_VALUE : layout.mostCells();
    allowsQuotedBreaks = dialect.isCsv() || selection.has(Flag.QUOTED);
    headings = layout.headings();
    foldedHeadings = folded(headings);
    linesAbove = layout.above().stream().map(Sample.Line::latin1).collect(Collectors.toSet());
    hasComments = linesAbove.stream().anyMatch(Titles::isComment);
    Stream.concat(
            layout.hasHeader() ? layout.firstCells().stream() : Stream.of(), linesAbove.stream())
        .map(text ->
            text.replaceFirst("^[\"\\x00-\\x20\\x{%x}]+".formatted((int) dialect.separator()), ""))
        .map(text -> text.split("[\" ]", 2)[0])
        .filter(word -> !word.isEmpty())
        .map(word -> word.substring(0, Math.min(word.length(), PREFIX_BYTES)))
        .distinct()
        .map(word -> word.getBytes(ISO_8859_1))
        .collect(Collectors.groupingBy(word -> lower(word[0])))
        .forEach((first, words) -> prefixes[first] = words.toArray(byte[][]::new));
  }

  private static Set<String> folded(List<String> names) {
    return names.stream().map(CaseFolding::fold).collect(Collectors.toSet());
  }

  private static int lower(byte letter) {
    return (letter & 0xFF) | 0x20;
  }

  /// A quick test, which passes every record that [#whyNoRow] would skip or refuse as no data.
  boolean mayBeNoRow(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end
        && (bytes[at] == dialect.separator() || bytes[at] == '"' || (bytes[at] & 0xFF) <= ' ')) {
      at++;
    }
    if (at == end || bytes[start] == '#' || (bytes[start] == ';' && dialect.separator() != ';')) {
      return true;
    }
    for (byte[] prefix : prefixes[lower(bytes[at])]) {
      int same = 1;
      while (same < prefix.length && lower(bytes[at + same]) == lower(prefix[same])) {
        same++;
      }
      // A name such as `user` must not hold up every row that starts `user123`.
      if (same == prefix.length
          && (same == PREFIX_BYTES
              || at + same >= end
              || !Character.isLetterOrDigit(bytes[at + same]))) {
        return true;
      }
    }
    return false;
  }

  /// Why a record is skipped, or none if it is a row. `refuse` makes the error for a problem.
  @Nullable Skipped whyNoRow(
      String record, @Nullable List<String> cells, Function<String, BitsieveException> refuse) {
    boolean fits = cells != null && (selection.has(Flag.RAGGED) || layout.fits(cells));
    if (cells != null && Dialect.filledWidth(cells) == 0 && (fits || layout.mostCells() > 1)) {
      return Skipped.EMPTY_LINE;
    }
    if (linesAbove.contains(record) && !(fits && record.equals("#"))) {
      return Titles.isComment(record) ? Skipped.COMMENT : Skipped.TITLE;
    }

    if (Layout.isComment(record, cells)
        && !(dialect.separator() == ';' && record.startsWith(";"))) {
      if (!fits) {
        return Skipped.COMMENT;
      }
      if (hasComments && record.matches("(?s)#([ #].*)?")) {
        throw refuse.apply(
            "%s may be a comment, like those at the top, or a row. Remove a comment; if it is a row, use %s."
                .formatted(
                    Excerpt.quote(Dialect.readable(record)),
                    Titles.skipping(layout.line().above())));
      }
    }
    if (cells == null) {
      throw refuse.apply(textAfterQuote());
    }
    if (layout.hasHeader() && cells.size() >= headings.size()) {
      var names = Layout.headings(cells);
      if (headings.size() == 1
          ? fits && cells.getFirst().equals(layout.firstCells().getFirst()) && names.size() == 1
          : names.equals(headings)) {
        return Skipped.HEADER;
      }
      if (foldedHeadings.size() > 1
          && names.size() == headings.size()
          && folded(names).equals(foldedHeadings)) {
        throw refuse.apply(
            "the row has the header's names in another order or letter case. If files were joined, give them one by one; if it is data, give the column's number, with "
                + Caller.terms("--no-header ", "no header and ")
                + Titles.skipping(layout.line().above() + 1)
                + ".");
      }
    }
    if (!fits) {
      throw refuse.apply(wrongWidth(cells.size()));
    }
    return null;
  }

  private String wrongWidth(int cells) {
    var problem =
        "the row has %s where the %s has %d."
            .formatted(
                Quantities.count(cells, "cell"),
                layout.hasHeader() ? "header" : "first",
                layout.mostCells());
    return layout.mostCells() == 1
        ? "%s If the whole line is a key, use %s; if only its first cell is, use %s."
            .formatted(
                problem,
                Dialect.naming(dialect.separator() == '\t' ? '|' : '\t'),
                Caller.terms("--ragged", "ragged()"))
        : "%s Mend it, or use %s if rows may be uneven. If line %d is a title, use %s."
            .formatted(
                problem,
                Caller.terms("--ragged", "ragged()"),
                layout.line().above() + 1,
                Titles.skipping(layout.line().above() + 1));
  }

  static String textAfterQuote() {
    return "text follows a closing quote. Double a quote within quotes, or use "
        + Caller.terms("--raw", "raw()")
        + " if quotes are just data.";
  }

  static String quotedBreak() {
    return "a quote opens a cell that runs past a tab or the line's end. Use %s if quotes are just data, so that each line is a row, or %s if they enclose cells."
        .formatted(Caller.terms("--raw", "raw()"), Caller.terms("--quoted", "quoted()"));
  }
}
