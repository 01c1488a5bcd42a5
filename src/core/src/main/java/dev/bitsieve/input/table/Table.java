package dev.bitsieve.input.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.block.RecordEnds;
import dev.bitsieve.input.block.Scan;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.PlainLines;
import dev.bitsieve.input.format.RecordReader;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.FileFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Starts reading a CSV file or one of its relatives, by column or by whole records.
public final class Table {
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?");

  private Table() {}

  public static RecordReader byColumn(Head head, CsvColumn column, Selection asked, Ledger ledger)
      throws IOException {
    var selection = withHintedSeparator(head, asked, ledger);
    var sample = new Sample(head, !column.names().isEmpty());
    var found = new LayoutFinder(head.part().name(), sample, column, selection).find();
    if (found.isEmpty()) {
      return nothing(head, sample, selection, ledger);
    }
    var layout = found.get();
    var header = layout.hasHeader() ? layout.rows().getFirst() : null;
    sample
        .latin1(0, layout.line().start())
        .replace("\u00EF\u00BB\u00BF", "")
        .lines()
        .map(Dialect::readable)
        .forEach(ledger::skipAbove);
    ledger.skip(Skipped.HEADER, header == null ? 0 : 1);
    head.drop(header == null ? layout.line().start() : sample.lengthThrough(header));

    var dialect = layout.dialect();
    var headings = layout.headings();
    var again =
        selection
            .withSkip(0)
            .withSeparator(dialect.separator())
            .with(dialect.spaced() ? Flag.SPACED : Flag.UNSPACED);
    var shape =
        new Shape(
            dialect.format(),
            header == null
                ? ""
                : ended(sample.latin1(header.start(), sample.lengthThrough(header))),
            headings.stream().map(CaseFolding::fold).toList(),
            layout.places().stream()
                .map(place ->
                    place < headings.size() && !headings.get(place).isEmpty()
                        ? headings.get(place)
                        : "column" + (place + 1))
                .toList(),
            again.withColumn(
                new CsvColumn(
                    List.of(),
                    layout.places().stream().map(place -> place + 1).toList(),
                    layout.hasHeader(),
                    null)));
    var rules = new RowRules(layout, selection);
    return RecordReader.ofText(
        head, dialect.ends(), shape, batch -> new CellPicker(batch, rules).pick());
  }

  /// The cells of rows that were read with this shape, cut as they were then.
  public static Stream<List<String>> cellsOf(InputStream rows, Shape shape) {
    var again = shape.again();
    return new Dialect(
            Objects.requireNonNullElse(again.separator(), ','),
            !again.has(Flag.RAW),
            again.has(Flag.SPACED))
        .rowsOf(rows);
  }

  /// Excel writes, and reads, a first line such as `sep=;`.
  private static Selection withHintedSeparator(Head head, Selection selection, Ledger ledger)
      throws IOException {
    int length = head.lineLength(0);
    var line = Titles.text(head.copy(0, length));
    var hint = EXCEL_HINT.matcher(line);
    if (!hint.matches()) {
      return selection;
    }
    head.drop(length);
    ledger.skipAbove(line);
    return selection.separator() == null
        ? selection.withSeparator(CsvColumn.parseSeparator(hint.group(1)))
        : selection;
  }

  private static RecordReader nothing(Head head, Sample sample, Selection selection, Ledger ledger)
      throws IOException {
    if (head.lineLength(sample.length()) > 0) {
      throw new BitsieveException(
          head.part().name()
              + " starts with more than 8 MiB of comments. Pass over them with "
              + Caller.terms("--skip", "skip(lines)")
              + ".");
    }
    sample.latin1(0, sample.length()).lines().map(Dialect::readable).forEach(ledger::skipAbove);
    head.drop(sample.length());
    return RecordReader.ofText(
        head, RecordEnds.ofLines(false), Shape.of(FileFormat.CSV, List.of(), selection), _ -> {});
  }

  private static String ended(String line) {
    return line.endsWith("\n") || line.endsWith("\r") ? line : line + "\n";
  }

  /// Each record is a key. The separator matters only in that a quote after it opens a cell.
  public static RecordReader byRecords(Head head, Selection selection, Ledger ledger)
      throws IOException {
    var sample = new Sample(head, true);
    var dialect = new Dialect(separatorOfRecords(head, sample, selection), true, false);
    var again = selection.withSkip(0).withSeparator(dialect.separator());
    var top =
        selection.has(Flag.HEADER) && !sample.lines.isEmpty()
            ? sample.rowsFrom(sample.lines.getFirst(), dialect, 1)
            : List.<Sample.Row>of();
    var header = top.isEmpty() ? null : top.getFirst();
    var shape =
        header == null
            ? new Shape(dialect.format(), "", List.of(), List.of(), again)
            : new Shape(
                dialect.format(),
                ended(sample.latin1(header.start(), sample.lengthThrough(header))),
                List.of(CaseFolding.fold(header.latin1())),
                List.of(),
                again);
    byte[] headerBytes = header == null ? new byte[0] : header.latin1().getBytes(ISO_8859_1);
    return RecordReader.ofText(
        head,
        dialect.ends(),
        shape,
        batch -> {
          pickRecords(batch, dialect, selection, headerBytes);
          PlainLines.trim(batch, selection);
        });
  }

  /// The separator that divides the most lines.
  private static char separatorOfRecords(Head head, Sample sample, Selection selection) {
    if (selection.separator() != null) {
      return selection.separator();
    }
    return Part.ending(head.part().name()).equals("tsv")
        ? '\t'
        : Collections.max(
            Dialect.USUAL_SEPARATORS,
            Comparator.comparingLong(separator ->
                sample.lines.stream()
                    .filter(line -> {
                      var cells =
                          line.latin1().indexOf(separator) < 0
                              ? null
                              : new Dialect(separator, true, false).cells(line.latin1());
                      return cells != null && cells.size() > 1;
                    })
                    .count()));
  }

  /// Lines are merged only by a quoted cell that is beyond doubt.
  private static void pickRecords(
      Batch batch, Dialect dialect, Selection selection, byte[] header) {
    var records = batch.records();
    byte[] bytes = batch.bytes();
    if (batch.quotes().count() == 0 && header.length == 0) {
      return;
    }
    batch.startPicking();
    for (int i = 0; i < records.count(); i++) {
      int start = records.start(i);
      int end = records.end(i);
      if (batch.quotes().count() > 0 && Scan.holdsLineBreak(bytes, start, end)) {
        if (!dialect.isCsv() && !selection.has(Flag.QUOTED)) {
          throw batch.error(start, RowRules.quotedBreak());
        }
        if (dialect.cells(Dialect.latin1(bytes, start, end)) == null
            && new Dialect(dialect.separator(), true, true).cells(Dialect.latin1(bytes, start, end))
                == null) {
          throw batch.error(start, RowRules.textAfterQuote());
        }
      }
      if (Arrays.equals(bytes, start, end, header, 0, header.length)) {
        batch.skip(Skipped.HEADER, 1);
      } else {
        batch.addKey(batch.addRow(start, end), start, end);
      }
    }
  }
}
