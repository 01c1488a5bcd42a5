package dev.bitsieve.input.table;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Says why a table's layout is in doubt, and which options settle it.
record LayoutErrors(String file, Sample sample, CsvColumn column, Selection selection) {
  /// `holder` is a later line that has the name.
  BitsieveException noSuchName(List<String> header, Optional<Sample.Line> holder) {
    var problem = "%s has no column named %s.".formatted(file, quote(column.names().stream()));
    if (header.isEmpty()) {
      return new BitsieveException(problem + " It starts with comments alone.");
    }
    var advice =
        holder
            .map(line ->
                "If the header is line %d instead, use %s."
                    .formatted(line.above() + 1, Titles.skipping(line.above())))
            .orElse("If that is wrong, name the " + separatorOption() + ".");
    return new BitsieveException(
        "%s Its header seems to be %s. %s"
            .formatted(problem, quote(header.stream().limit(20).map(Dialect::readable)), advice));
  }

  BitsieveException noSuchNumber(Sample.Line line, int cells) {
    return new BitsieveException(
        "%s, line %d: the first row has %s, so there is no %s. If it is a title, use %s; if it has more cells, name the %s."
            .formatted(
                file,
                line.above() + 1,
                Quantities.count(cells, "cell"),
                column,
                Titles.skipping(line.above() + 1),
                separatorOption()));
  }

  private static String separatorOption() {
    return Caller.terms("--separator", "separator with separatedBy");
  }

  BitsieveException dividedLine(Sample.Line line, char separator) {
    return new BitsieveException(
        "%s starts with one column, but line %d has %s: %s. If the table starts there, use %s; if such a line is one key, use %s."
            .formatted(
                file,
                line.above() + 1,
                Excerpt.quote(String.valueOf(separator)),
                Excerpt.quote(line.text()),
                Titles.skipping(line.above()),
                Dialect.naming(absentSeparator())));
  }

  private char absentSeparator() {
    var text = sample.latin1(0, sample.length());
    return (char)
        ",;\t|~^".chars().filter(separator -> text.indexOf(separator) < 0).findFirst().orElse('`');
  }

  BitsieveException twoReadings(Layout one, Layout other) {
    return new BitsieveException(
        "%s can be read in two ways. With %s, and with %s. Say which."
            .formatted(file, describe(one), describe(other)));
  }

  private String describe(Layout layout) {
    char separator =
        layout.mostCells() == 1 && selection.separator() == null
            ? absentSeparator()
            : layout.dialect().separator();
    var whole =
        layout.mostCells() == 1
            ? layout.rows().stream()
                .skip(layout.hasHeader() ? 1 : 0)
                .map(Sample.Row::latin1)
                .toList()
            : layout.keys();
    return Titles.skipping(layout.line().above())
        + Caller.terms(" ", ".")
        + Dialect.naming(separator)
        + (whole.isEmpty()
            ? " it has no keys"
            : " its keys start " + quote(whole.stream().limit(3).map(Dialect::readable)));
  }

  BitsieveException twoHeaders(Layout layout, int first) {
    return new BitsieveException(
        "%s has one column, whose header may be %s, or else %s on line %d. Use that first name as the column, or %s."
            .formatted(
                file,
                Excerpt.quote(sample.lines.get(first).text()),
                Excerpt.quote(layout.line().text()),
                layout.line().above() + 1,
                Titles.skipping(layout.line().above())));
  }

  private static String quote(Stream<String> texts) {
    return texts.map(Excerpt::quote).collect(Collectors.joining(", "));
  }
}
