package dev.bitsieve.input.table;

import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.block.RecordEnds;
import dev.bitsieve.input.block.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first lines of a table, from which its layout is found.
final class Sample {
  /// The header is among so many lines that are not comments, and so many rows below it are tried.
  static final int ROWS = 50;

  private static final int ENOUGH_BYTES = 1 << 20;
  private static final int MOST_BYTES = 8 << 20;

  /// A line that is not blank.
  ///
  /// @param start its place in the sample, past any byte order mark
  /// @param above the lines of the file above it
  record Line(int start, long above, String latin1) {
    String text() {
      return Dialect.readable(latin1);
    }
  }

  /// A record that is not blank. It has no cells if it is malformed.
  record Row(int start, int end, String latin1, @Nullable List<String> cells) {}

  final List<Line> lines = new ArrayList<>();
  private final byte[] bytes;
  private final Batch batch = new Batch(ReadLimits.of(Long.MAX_VALUE));
  private boolean isWhole;

  /// With `isEager`, it does not wait on a slow pipe once it has a header and a row.
  Sample(Head head, boolean isEager) throws IOException {
    int length = 0;
    int rows = 0;
    int rowBytes = 0;
    for (long above = head.linesDropped(); !isWhole; above++) {
      boolean isEnough =
          rows > 2 * ROWS || (rows > 3 && rowBytes > ENOUGH_BYTES) || length > MOST_BYTES;
      if (isEnough || (isEager && rows > 1 && head.isStalledAt(length))) {
        break;
      }
      byte[] line = head.copy(length, head.lineLength(length));
      var text = Dialect.latin1(line, 0, line.length).replace("\r", "").replace("\n", "");
      int mark = Scan.afterMark(Arrays.copyOf(line, line.length + 1), 0, line.length);
      if (!text.substring(mark).isBlank()) {
        lines.add(new Line(length + mark, above, text.substring(mark)));
        rows += text.startsWith("#", mark) ? 0 : 1;
        rowBytes += text.startsWith("#", mark) ? 0 : line.length;
      }
      length += line.length;
      isWhole = line.length == 0;
    }
    bytes = head.copy(0, length);
  }

  /// The record that starts on `line`, and those below it.
  List<Row> rowsFrom(Line line, Dialect dialect, int most) {
    batch.load(bytes, line.start, bytes.length, dialect.ends());
    var records = batch.records();
    var quotes = batch.quotes();
    boolean lastIsCut =
        !isWhole && quotes.count() > 0 && quotes.end(quotes.count() - 1) == batch.length();
    var rows = new ArrayList<Row>();
    for (int i = 0; i < records.count() - (lastIsCut && i > 0 ? 1 : 0) && rows.size() < most; i++) {
      var text = Dialect.latin1(batch.bytes(), records.start(i), records.end(i));
      var cells = dialect.cells(text);
      if (cells == null || Dialect.filledWidth(cells) > 0) {
        rows.add(new Row(line.start + records.start(i), line.start + records.end(i), text, cells));
      }
    }
    return rows;
  }

  /// Whether spaces follow separators: any of a header's or, with no header, all that have a cell.
  boolean isSpaced(Line line, char separator, boolean isHeader) {
    batch.load(bytes, line.start, bytes.length, RecordEnds.ofRows(separator, true));
    long[] marks = batch.mark(separator);
    var records = batch.records();
    byte[] text = batch.bytes();
    boolean any = false;
    boolean all = true;
    for (int i = 0; i < Math.min(records.count(), isHeader ? 1 : ROWS); i++) {
      int end = Scan.beforeBlanks(text, records.start(i), records.end(i));
      for (int at = records.start(i); at < end - 1; at++) {
        if ((marks[at >>> 6] >>> at & 1) != 0 && text[at + 1] != separator) {
          any |= text[at + 1] == ' ';
          all &= text[at + 1] == ' ';
        }
      }
    }
    return any && (all || isHeader);
  }

  /// The first bytes, up to and with the line ending that follows `row`.
  int lengthThrough(Row row) {
    return Scan.afterLineEnd(bytes, row.end, bytes.length);
  }

  String latin1(int from, int to) {
    return Dialect.latin1(bytes, from, to);
  }

  int length() {
    return bytes.length;
  }
}
