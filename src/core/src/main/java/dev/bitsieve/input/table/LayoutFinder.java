package dev.bitsieve.input.table;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.input.format.Headings;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.BitsieveException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/// Finds how to read a table, by the rules of docs/inputs.md.
///
/// It lists every reading that the rules allow: a separator, and a first row above which are only
/// titles and comments. Those that the first rows fit must agree on the keys, or it is an error.
final class LayoutFinder {
  private final String file;
  private final Sample sample;
  private final CsvColumn column;
  private final Selection selection;
  private final List<Character> separators;
  private final boolean isByName;
  private final LayoutErrors errors;

  LayoutFinder(String file, Sample sample, CsvColumn column, Selection selection) {
    this.file = file;
    this.sample = sample;
    this.column = column;
    this.selection = selection;
    errors = new LayoutErrors(file, sample, column, selection);
    isByName = !column.names().isEmpty();
    var all = new ArrayList<>(Dialect.USUAL_SEPARATORS);
    if (Part.ending(file).equals("tsv")) {
      Collections.swap(all, 0, 1);
    }
    separators = selection.separator() == null ? all : List.of(selection.separator());
  }

  /// None if the file has only blank lines and comments.
  Optional<Layout> find() {
    var lines = sample.lines;
    int first = 0;
    while (selection.skip() == null && first < lines.size() && isComment(lines.get(first))) {
      first++;
    }
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    if (isByName) {
      return byName(first);
    }
    return hasHeader(first) ? byNumber(first) : withNoHeader(first);
  }

  private boolean isComment(Sample.Line line) {
    return line.latin1().startsWith("#")
        || (line.latin1().startsWith("; ") && !List.of(';').equals(separators));
  }

  private Optional<Layout> byName(int first) {
    var readings = new ArrayList<Layout>();
    var wanted =
        CaseFolding.fold(column.spellings().getLast().getFirst()).replaceAll("(?s)[\"\r\n].*", "");
    for (int index = first; index < lastCandidate(first); index++) {
      var line = sample.lines.get(index);
      // A quoted name may run on into the next line.
      if (CaseFolding.fold(line.text()).contains(wanted) || line.latin1().contains("\"")) {
        readings.addAll(at(index, true).stream().filter(this::mayFollowItsTitles).toList());
      }
    }
    for (int index = first - 1;
        readings.isEmpty() && index >= Math.max(0, first - Sample.ROWS);
        index--) {
      readings.addAll(at(index, true));
    }
    if (readings.isEmpty()) {
      throw noSuchName(first);
    }
    var chosen = choose(readings);
    if (chosen.mostCells() == 1 && chosen.hasTitles() && !isSetOffFromTitles(chosen)) {
      throw errors.twoHeaders(chosen, first);
    }
    return Optional.of(chosen);
  }

  /// In one column a title looks like a header, and the header like a key.
  private boolean isSetOffFromTitles(Layout layout) {
    return layout.headerIsPlain()
        || layout.above().getLast().above() < layout.line().above() - 1
        || layout.above().stream().allMatch(title -> title.text().contains(" "));
  }

  /// With no name to go by, a header is looked for below the first line only if that has one cell.
  private Optional<Layout> byNumber(int first) {
    var readings = new ArrayList<>(at(first, true));
    if (first > 0 && !sample.lines.get(first - 1).latin1().startsWith("##")) {
      at(first - 1, true).stream()
          .filter(comment ->
              comment.misfits() == 0
                  && (comment.fewestCells() > 1
                      || !comment.line().latin1().startsWith("# ")
                      || comment.headerIsPlain()))
          .forEach(readings::add);
    }
    var titled = new ArrayList<Layout>();
    for (int index = first + 1;
        titled.isEmpty() && index < lastCandidate(first) && !holdsData(sample.lines.get(index - 1));
        index++) {
      at(index, true).stream()
          .filter(layout ->
              layout.fewestCells() > 1
                  && mayFollowItsTitles(layout)
                  && !Titles.isValue(layout.headings().getFirst()))
          .forEach(titled::add);
    }
    readings.addAll(titled);
    if (readings.isEmpty()) {
      return noSuchNumber(first);
    }
    var plain =
        readings.stream()
            .filter(layout -> layout.headerIsPlain() && layout.misfits() == 0)
            .toList();
    if (plain.isEmpty() && !titled.isEmpty() && readings.size() > titled.size()) {
      throw errors.twoReadings(readings.getFirst(), titled.getFirst());
    }
    var chosen = choose(plain.isEmpty() ? readings : plain);
    // A title as wide as the table passes for its header, unless a plain one follows.
    for (var next :
        plain.isEmpty() && first + 1 < lastCandidate(first)
            ? at(first + 1, true)
            : List.<Layout>of()) {
      if (next.headerIsPlain()
          && next.misfits() == 0
          && chosen.line().above() < next.line().above()) {
        throw errors.twoReadings(chosen, next);
      }
    }
    return Optional.of(requireOneColumnIsSure(chosen));
  }

  /// Lines that start with `#` are comments if they cannot be rows, or stand above values.
  private Optional<Layout> withNoHeader(int first) {
    var readings = new ArrayList<>(at(first, false));
    if (first > 0 && readings.stream().noneMatch(Layout::hasColumnOfValues)) {
      for (var layout : at(0, false)) {
        boolean allFit =
            layout.rows().stream().allMatch(row -> row.cells() != null && layout.fits(row.cells()));
        if (allFit
            && (layout.mostCells() > 1
                || readings.stream().allMatch(below -> below.mostCells() == 1))) {
          readings.addFirst(layout);
        }
      }
    }
    return readings.isEmpty()
        ? noSuchNumber(first)
        : Optional.of(requireOneColumnIsSure(choose(readings)));
  }

  /// An address is no heading, so it settles what the user did not say.
  private boolean hasHeader(int first) {
    if (column.hasHeader() != null) {
      return column.hasHeader();
    }
    if (first == sample.lines.size() || Titles.holdsAddress(sample.lines.get(first).text())) {
      return false;
    }
    throw new IllegalArgumentException(
        "--" + column + " needs --header or --no-header, to say whether the first row is data.");
  }

  private int lastCandidate(int first) {
    return Math.min(sample.lines.size(), first + (selection.skip() == null ? Sample.ROWS : 1));
  }

  /// The readings that start on a line and have the column. A row that no separator divides is read
  /// once, with the first.
  private List<Layout> at(int index, boolean hasHeader) {
    if (index == sample.lines.size()) {
      return List.of();
    }
    var line = sample.lines.get(index);
    var readings = new ArrayList<Layout>();
    boolean divided = false;
    for (char separator : separators.reversed()) {
      boolean isLastResort = separator == separators.getFirst() && (isByName || !divided);
      if (!isLastResort && line.latin1().indexOf(separator) < 0 && !line.latin1().contains("\"")) {
        continue;
      }
      var dialect = dialect(line, separator, hasHeader);
      var top = sample.rowsFrom(line, dialect, 1);
      var cells =
          top.isEmpty() || top.getFirst().start() != line.start() ? null : top.getFirst().cells();
      if (cells != null && (cells.size() > 1 || isLastResort)) {
        divided |= cells.size() > 1;
        var above = sample.lines.subList(0, index);
        places(cells)
            .ifPresent(places ->
                readings.addFirst(
                    new Layout(
                        dialect,
                        line,
                        sample.rowsFrom(line, dialect, Sample.ROWS + 1),
                        above,
                        hasHeader,
                        places)));
      }
    }
    return List.copyOf(readings);
  }

  private Dialect dialect(Sample.Line line, char separator, boolean isHeader) {
    boolean quotes = !selection.has(Flag.RAW);
    boolean mayBeSpaced = quotes && separator != ' ' && !selection.has(Flag.UNSPACED);
    return new Dialect(
        separator,
        quotes,
        selection.has(Flag.SPACED) || (mayBeSpaced && sample.isSpaced(line, separator, isHeader)));
  }

  private Optional<List<Integer>> places(List<String> cells) {
    if (!isByName && selection.has(Flag.RAGGED)) {
      return Optional.of(column.numbers().stream().map(number -> number - 1).toList());
    }
    return Headings.placesOf(column, cells.stream().map(Dialect::readable).toList(), file)
        .or(() -> Headings.placesOf(column, Layout.headings(cells), file));
  }

  /// A title has fewer cells than the header, or just one, and is not the header over again.
  private boolean mayFollowItsTitles(Layout layout) {
    int mostCells = isByName ? Math.max(1, layout.fewestCells() - 1) : 1;
    for (var title : layout.above()) {
      var cells =
          Objects.requireNonNullElse(
              layout.dialect().cells(title.latin1()), List.of(title.latin1()));
      boolean mayBeData =
          holdsData(title)
              || Dialect.filledWidth(cells) > mostCells
              || String.join(",", Layout.headings(cells))
                  .equalsIgnoreCase(String.join(",", layout.headings()));
      if (mayBeData && !isComment(title)) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsData(Sample.Line line) {
    var text = line.text();
    return !isComment(line)
        && (Titles.holdsAddress(text) || Titles.isValue(text.split("[,\t;|]", 2)[0]));
  }

  /// If none fits, the nearest is taken, so that its first bad row is reported.
  private Layout choose(List<Layout> readings) {
    var fitting =
        readings.size() == 1 || selection.has(Flag.RAGGED)
            ? readings
            : readings.stream().filter(layout -> layout.misfits() == 0).toList();
    for (var other : fitting) {
      if (!other.keys().equals(fitting.getFirst().keys())) {
        throw errors.twoReadings(fitting.getFirst(), other);
      }
    }
    return fitting.isEmpty() ? readings.getFirst() : fitting.getFirst();
  }

  /// A first line with no separator may be a title that the rules did not allow to be skipped.
  private Layout requireOneColumnIsSure(Layout layout) {
    if (layout.mostCells() == 1 && selection.separator() == null && selection.skip() == null) {
      for (var line : sample.lines.subList(layout.above().size(), sample.lines.size())) {
        for (char separator : separators) {
          var cells = new Dialect(separator, layout.dialect().quotes(), false).cells(line.latin1());
          if (cells != null && Dialect.filledWidth(cells) > 1 && !isComment(line)) {
            throw errors.dividedLine(line, separator);
          }
        }
      }
    }
    return layout;
  }

  private BitsieveException noSuchName(int first) {
    var lines = sample.lines;
    var holder =
        IntStream.range(first + 1, Math.min(lines.size(), first + Sample.ROWS))
            .filter(index -> !at(index, true).isEmpty())
            .mapToObj(lines::get)
            .findFirst();
    var likeliest =
        lines
            .subList(first, Math.min(first + (holder.isPresent() ? 1 : 3), lastCandidate(first)))
            .stream()
            .map(this::widest)
            .max(Comparator.comparingInt(List::size));
    return errors.noSuchName(likeliest.orElse(List.of()), holder);
  }

  private Optional<Layout> noSuchNumber(int first) {
    if (first == sample.lines.size()) {
      return Optional.empty();
    }
    var line = sample.lines.get(first);
    throw errors.noSuchNumber(line, widest(line).size());
  }

  private List<String> widest(Sample.Line line) {
    return separators.stream()
        .map(separator ->
            Objects.requireNonNullElse(
                dialect(line, separator, true).cells(line.latin1()), List.of(line.latin1())))
        .max(Comparator.comparingInt(List::size))
        .orElseThrow();
  }
}
