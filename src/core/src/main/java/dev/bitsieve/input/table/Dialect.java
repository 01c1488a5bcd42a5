package dev.bitsieve.input.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.block.RecordEnds;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.FileFormat;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How a table's rows divide into cells. Text is held a character for each byte, so that invalid
/// UTF-8 survives.
///
/// @param quotes whether a quote at the start of a cell opens it
/// @param spaced whether spaces around cells are no data
record Dialect(char separator, boolean quotes, boolean spaced) {
  static final List<Character> USUAL_SEPARATORS = List.of(',', '\t', ';', '|');

  RecordEnds ends() {
    return quotes ? RecordEnds.ofRows(separator, spaced) : RecordEnds.ofLines(false);
  }

  /// Files with other separators are as often written with no quoting at all.
  boolean isCsv() {
    return separator == ',' || separator == ';';
  }

  FileFormat format() {
    return separator == '\t' ? FileFormat.TSV : FileFormat.CSV;
  }

  /// The cells of a row, or none if text follows a closing quote.
  @Nullable List<String> cells(String row) {
    try {
      return row.isEmpty() ? List.of("") : reader(row.length()).ofSingleCsvRecord(new Cells(), row);
    } catch (CsvParseException _) {
      return null;
    }
  }

  /// The decoded cells of each row.
  Stream<List<String>> rowsOf(InputStream text) {
    var rows =
        reader(ReadLimits.MAX_LINE_BYTES)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(new Cells(), new InputStreamReader(text, ISO_8859_1))
            .iterator();
    return Stream.generate(() -> nextOrNone(rows)).takeWhile(cells -> !cells.isEmpty());
  }

  private static List<String> nextOrNone(Iterator<List<String>> rows) {
    try {
      return rows.hasNext() ? rows.next().stream().map(Dialect::decoded).toList() : List.of();
    } catch (CsvParseException e) {
      throw new BitsieveException(
          "A row of the result cannot be cut into cells: " + RowRules.textAfterQuote(), e);
    }
  }

  private CsvReader.CsvReaderBuilder reader(int longestRow) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quotes ? '"' : '\uFFFF')
        .trimWhitespacesAroundQuotes(spaced)
        .maxBufferSize(longestRow + 2);
  }

  /// Unlike the library's own handlers, it has no limit on the number of cells.
  private final class Cells extends AbstractBaseCsvCallbackHandler<List<String>> {
    private List<String> cells = new ArrayList<>();

    @Override
    protected void handleBegin(long line) {
      cells = new ArrayList<>();
    }

    @Override
    protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
      int from = offset;
      int to = offset + length;
      while (spaced && !quoted && from < to && (chars[from] == ' ' || chars[to - 1] == ' ')) {
        var _ = chars[from] == ' ' ? from++ : to--;
      }
      cells.add(new String(chars, from, to - from));
    }

    @Override
    protected List<String> buildRecord() {
      return cells;
    }
  }

  static String latin1(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  private static String decoded(String latin1) {
    return new String(latin1.getBytes(ISO_8859_1), UTF_8);
  }

  /// A cell as a user reads it: decoded, with no blanks or leftover quotes around it.
  static String readable(String cell) {
    var text = decoded(cell).replace('\u00A0', ' ').strip();
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }

  /// The cells up to the last that is not blank.
  static int filledWidth(List<String> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /// The option that names this separator, in the caller's terms.
  static String naming(char separator) {
    return separator == '\t'
        ? Caller.terms("--separator tab", "separatedBy('\\t')")
        : Caller.terms("--separator '" + separator + "'", "separatedBy('" + separator + "')");
  }
}
