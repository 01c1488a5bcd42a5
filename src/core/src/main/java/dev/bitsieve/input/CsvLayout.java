package dev.bitsieve.input;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Where a column lies in a file, as its first rows tell.
///
/// @param index the column's place, from 0
/// @param width the cells of a whole row
/// @param spaced whether a space follows every separator, so that spaces around cells are no data
/// @param linesToSkip the lines above the first row of data
record CsvLayout(
    char separator, int index, int width, boolean spaced, int linesToSkip, List<String> titles) {
  /// How much of a file's start is looked at.
  static final int SAMPLE_BYTES = 1 << 20;

  private static final int SAMPLE_ROWS = 50;
  private static final List<Character> USUAL_SEPARATORS = List.of(',', '\t', ';', '|');

  /// The first rows that are not blank, as one separator divides them.
  private record Sample(char separator, List<CsvRecord> rows, int width) {
    long fullRows() {
      return rows.stream().filter(row -> row.getFieldCount() == width).count();
    }

    CsvLayout layout(int headerRow, int index) {
      if (headerRow < 0) {
        return new CsvLayout(separator, index, width, isSpacedFrom(0), 0, List.of());
      }
      var header = rows.get(headerRow);
      long breaks = (String.join(",", header.getFields()) + ".").lines().count() - 1;
      var titles =
          rows.subList(0, headerRow).stream()
              .map(row -> String.join(" ", row.getFields()).strip())
              .toList();
      int lastLine = (int) (header.getStartingLineNumber() + breaks);
      return new CsvLayout(
          separator, index, namedWidth(header), isSpacedFrom(headerRow), lastLine, titles);
    }

    private boolean isSpacedFrom(int firstRow) {
      var cells =
          rows.stream()
              .skip(firstRow)
              .flatMap(row -> row.getFields().stream().skip(1))
              .filter(cell -> !cell.isEmpty())
              .toList();
      return !cells.isEmpty() && cells.stream().allMatch(cell -> cell.startsWith(" "));
    }

    /// A separator at the header's end, which the rows lack, makes no column.
    private int namedWidth(CsvRecord header) {
      int cells = header.getFieldCount();
      while (cells > width && header.getField(cells - 1).isBlank()) {
        cells--;
      }
      return cells;
    }
  }

  /// A reader's settings. With `raw`, the quote is a character that no byte decodes to.
  static CsvReader.CsvReaderBuilder dialect(char separator, boolean raw) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(raw ? '\uFFFF' : '"')
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(2 * ReadLimits.MAX_LINE_BYTES);
  }

  static CsvLayout find(String file, String start, CsvColumn column, boolean raw) {
    var samples =
        (column.separator == null ? USUAL_SEPARATORS : List.of(column.separator))
            .stream().map(separator -> sample(start, separator, raw)).toList();
    if (samples.getFirst().rows.isEmpty()) {
      return samples.getFirst().layout(-1, Math.max(0, column.number - 1));
    }
    return column.name == null
        ? byNumber(file, samples, column)
        : byName(file, samples, column.name);
  }

  private static Sample sample(String start, char separator, boolean raw) {
    var rows =
        dialect(separator, raw).allowExtraCharsAfterClosingQuote(true).ofCsvRecord(start).stream()
            .filter(row -> filledCells(row) > 0)
            .limit(SAMPLE_ROWS)
            .toList();
    var widths = new TreeMap<Integer, Integer>();
    rows.forEach(row -> widths.merge(row.getFieldCount(), 1, Integer::sum));
    int usualWidth =
        widths.descendingMap().entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(1);
    return new Sample(separator, rows, usualWidth);
  }

  private static long filledCells(CsvRecord row) {
    return row.getFields().stream().filter(cell -> !cell.isBlank()).count();
  }

  /// The header is the first row that holds the name, unless that is a title: the name alone, above
  /// a row that holds it among others.
  private static CsvLayout byName(String file, List<Sample> samples, String name) {
    record Match(Sample sample, int row, List<Integer> places, boolean alone) {}
    var matches = new ArrayList<Match>();
    for (var sample : samples) {
      for (int row = 0; row < sample.rows.size(); row++) {
        var cells = sample.rows.get(row);
        var exact = places(cells, name::equals);
        var places = exact.isEmpty() ? places(cells, name::equalsIgnoreCase) : exact;
        if (!places.isEmpty()) {
          boolean alone = sample.width > 1 ? isTitle(cells) : cells.getFieldCount() == 1;
          matches.add(new Match(sample, row, places, alone));
        }
      }
    }
    var best =
        matches.stream()
            .min(
                Comparator.comparing((Match match) -> match.alone || match.sample.width == 1)
                    .thenComparingInt(Match::row))
            .orElseThrow(() -> noSuchName(file, samples, name));
    if (best.places.size() > 1) {
      throw new BitsieveException(
          "%s has %d columns named %s. Give the number of one, with --header."
              .formatted(file, best.places.size(), Excerpt.quote(name)));
    }
    return best.sample.layout(best.row, best.places.getFirst());
  }

  private static boolean isTitle(CsvRecord row) {
    return filledCells(row) == 1 && !row.getField(0).isBlank();
  }

  /// A name keeps its quotes if a space stands before them.
  private static List<Integer> places(CsvRecord row, Predicate<String> isName) {
    return IntStream.range(0, row.getFieldCount())
        .filter(i -> isName.test(row.getField(i).strip().replaceAll("^\"(.*)\"$", "$1")))
        .boxed()
        .toList();
  }

  private static BitsieveException noSuchName(String file, List<Sample> samples, String name) {
    var sample = likeliest(samples).getFirst();
    var names = sample.rows.get(headerRow(sample)).getFields().stream().limit(20);
    return new BitsieveException(
        "%s has no column named %s. Its header seems to be %s. If not, name the --separator."
            .formatted(
                file,
                Excerpt.quote(name),
                names.map(Excerpt::quote).collect(Collectors.joining(", "))));
  }

  private static CsvLayout byNumber(String file, List<Sample> samples, CsvColumn column) {
    var likeliest = likeliest(samples);
    var sample = likeliest.getFirst();
    if (likeliest.size() > 1) {
      throw new BitsieveException(
          "The columns of %s could be separated by %s or by %s. Say which with --separator."
              .formatted(
                  file,
                  Excerpt.quote(String.valueOf(sample.separator)),
                  Excerpt.quote(String.valueOf(likeliest.get(1).separator))));
    }
    var layout = sample.layout(column.hasHeader ? headerRow(sample) : -1, column.number - 1);
    if (column.number > layout.width) {
      throw new BitsieveException(
          "%s has %s, so there is no column %d. If it has more, name the --separator."
              .formatted(file, Quantities.count(layout.width, "column"), column.number));
    }
    return layout;
  }

  /// The separators that divide the most rows evenly; with none, the first, for a single column.
  private static List<Sample> likeliest(List<Sample> samples) {
    var dividing = samples.stream().filter(sample -> sample.width > 1).toList();
    long most = dividing.stream().mapToLong(Sample::fullRows).max().orElse(0);
    return dividing.isEmpty()
        ? samples.subList(0, 1)
        : dividing.stream().filter(sample -> sample.fullRows() == most).toList();
  }

  private static int headerRow(Sample sample) {
    return IntStream.range(0, sample.rows.size())
        .filter(i -> sample.rows.get(i).getFieldCount() >= sample.width)
        .filter(i -> sample.width == 1 || !isTitle(sample.rows.get(i)))
        .findFirst()
        .orElse(0);
  }
}
