package dev.bitsieve.input.table;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.format.Titles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One way to read a table: its dialect, its first row, and where the key is.
///
/// @param line on which the header starts or, with no header, the data
/// @param rows the first few from there, the header included
/// @param above the lines before it, which are titles and comments
/// @param places the key's columns, from 0
record Layout(
    Dialect dialect,
    Sample.Line line,
    List<Sample.Row> rows,
    List<Sample.Line> above,
    boolean hasHeader,
    List<Integer> places) {
  /// The header's cells or, with no header, those of the first row.
  List<String> firstCells() {
    return requireNonNull(rows.getFirst().cells());
  }

  /// The header's names, less a comment's mark before the first and any empty ones at the end.
  List<String> headings() {
    return hasHeader ? headings(firstCells()) : List.of();
  }

  static List<String> headings(List<String> cells) {
    var names = new ArrayList<>(cells.subList(0, Dialect.filledWidth(cells)));
    names.replaceAll(Dialect::readable);
    if (!names.isEmpty() && names.getFirst().matches("#\\s*\\S.*")) {
      names.set(0, names.getFirst().substring(1).strip());
    }
    return names;
  }

  /// A separator at the end of the header, or of a row, makes no column.
  int fewestCells() {
    return hasHeader ? Dialect.filledWidth(firstCells()) : firstCells().size();
  }

  int mostCells() {
    return firstCells().size();
  }

  /// In one column nothing shows that the separator is one, so there it is never passed over.
  boolean fits(List<String> cells) {
    return cells.size() >= fewestCells()
        && (mostCells() == 1 ? cells.size() : Dialect.filledWidth(cells)) <= mostCells();
  }

  /// Whether a row that does not fit is a comment. `#12,Ann` is a broken row instead.
  static boolean isComment(String row, @Nullable List<String> cells) {
    boolean isMarked = row.startsWith("# ") || row.startsWith("##") || row.startsWith("; ");
    return Titles.isComment(row)
        && (isMarked || cells == null || cells.size() == 1)
        && row.lines().count() == 1;
  }

  /// The rows of data, each with no cells if it is malformed or does not fit.
  Stream<Optional<List<String>>> data() {
    return rows.stream()
        .skip(hasHeader ? 1 : 0)
        .filter(row ->
            !isComment(row.latin1(), row.cells()) || (row.cells() != null && fits(row.cells())))
        .filter(row -> above.stream().noneMatch(title -> title.latin1().equals(row.latin1())))
        .filter(
            row -> !hasHeader || row.cells() == null || !headings(row.cells()).equals(headings()))
        .map(row -> Optional.ofNullable(row.cells()).filter(this::fits));
  }

  long misfits() {
    return data().filter(Optional::isEmpty).count();
  }

  boolean hasTitles() {
    return above.stream().anyMatch(title -> !Titles.isComment(title.latin1()));
  }

  /// Whether some column holds a value in every row of data, so that a line of words is not one.
  boolean hasColumnOfValues() {
    var data = data().flatMap(Optional::stream).toList();
    return !data.isEmpty()
        && IntStream.range(0, fewestCells())
            .anyMatch(place ->
                data.stream()
                    .allMatch(cells -> Titles.isValue(Dialect.readable(cells.get(place)))));
  }

  /// Whether the header is plainly one: it holds no value, above a column of values.
  boolean headerIsPlain() {
    return headings().stream().noneMatch(Titles::isValue) && hasColumnOfValues();
  }

  List<String> keys() {
    return data()
        .flatMap(Optional::stream)
        .map(cells ->
            places.stream()
                .map(place -> place < cells.size() ? cells.get(place) : "")
                .collect(Collectors.joining("\t")))
        .toList();
  }
}
