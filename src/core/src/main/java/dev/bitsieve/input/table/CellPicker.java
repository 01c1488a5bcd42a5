package dev.bitsieve.input.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.block.Scan;
import dev.bitsieve.input.format.KeyCells;
import dev.bitsieve.input.format.Selection.Flag;
import java.util.Arrays;

/// Picks the keys from one batch of a table's records.
///
/// An ordinary row is cut at the separators that lie outside its quotes, and its key stays where it
/// is. Any other record goes to the CSV library, and [RowRules] judges its cells.
final class CellPicker {
  private final Batch batch;
  private final RowRules rules;
  private final Dialect dialect;
  private final LineBlock quotes;
  private final KeyCells key;
  private final int lastPlace;
  private final boolean picksKeys;
  private final long[] separators;
  // Where each cell starts, up to the one after the key's last.
  private int[] cellStarts = new int[64];

  CellPicker(Batch batch, RowRules rules) {
    this.batch = batch;
    this.rules = rules;
    dialect = rules.dialect;
    quotes = batch.quotes();
    key = new KeyCells(batch, rules.places.length, rules.selection);
    lastPlace = Arrays.stream(rules.places).max().orElseThrow();
    picksKeys = !rules.selection.has(Flag.NO_KEYS);
    separators = picksKeys ? batch.mark(dialect.separator()) : new long[0];
  }

  void pick() {
    var records = batch.records();
    batch.startPicking();
    int quote = 0;
    for (int i = 0; i < records.count(); i++) {
      int start = records.start(i);
      int end = records.end(i);
      boolean isOrdinary = !rules.mayBeNoRow(batch.bytes(), start, end);
      for (; picksKeys && quote < quotes.count() && quotes.start(quote) < end; quote++) {
        isOrdinary &= endsItsCell(quote, start, end);
      }
      if (isOrdinary && !picksKeys) {
        batch.addRow(start, end);
      } else if (isOrdinary && cut(start, end)) {
        key.addTo(batch.addRow(start, end));
      } else {
        parse(start, end);
      }
    }
  }

  private boolean endsItsCell(int quote, int rowStart, int rowEnd) {
    byte[] bytes = batch.bytes();
    int open = quotes.start(quote);
    int close = quotes.end(quote);
    if (!rules.allowsQuotedBreaks
        && (Scan.holdsLineBreak(bytes, open, close)
            || (dialect.separator() == '\t' && Scan.indexOf(bytes, '\t', open, close) < close))) {
      throw batch.error(rowStart, RowRules.quotedBreak());
    }
    return close + 1 == rowEnd || bytes[close + 1] == dialect.separator();
  }

  /// Sets the key's cells, unless the row needs a closer look.
  private boolean cut(int start, int end) {
    int cells = findCells(start, end);
    if (cells <= lastPlace) {
      return false;
    }
    boolean fits = cells >= rules.fewestCells && cells <= rules.mostCells;
    boolean onlyEndsWithSeparator =
        cells > 2 && cells - 1 == rules.mostCells && batch.bytes()[end - 1] == dialect.separator();
    if (!fits && !onlyEndsWithSeparator) {
      return false;
    }
    for (int column = 0; column < rules.places.length; column++) {
      int place = rules.places[column];
      if (!take(column, cellStarts[place], place == cells - 1 ? end : cellStarts[place + 1] - 1)) {
        return false;
      }
    }
    return true;
  }

  /// Returns how many cells there are.
  private int findCells(int start, int end) {
    int cells = 1;
    cellStarts[0] = start;
    for (int at = start; at < end; at += 64) {
      long found = separators[at >>> 6] >>> at | separators[(at >>> 6) + 1] << 1 << ~at;
      found &= -1L >>> Math.max(0, at + 64 - end);
      if (cells <= lastPlace + 1 && cellStarts.length < cells + 64) {
        cellStarts = Arrays.copyOf(cellStarts, 2 * cells + 128);
      }
      for (; found != 0 && cells <= lastPlace + 1; found &= found - 1) {
        cellStarts[cells++] = at + Long.numberOfTrailingZeros(found) + 1;
      }
      cells += Long.bitCount(found);
    }
    return cells;
  }

  private boolean take(int column, int from, int to) {
    byte[] bytes = batch.bytes();
    int start = from;
    int end = to;
    while (dialect.spaced() && start < end && (bytes[start] == ' ' || bytes[end - 1] == ' ')) {
      var _ = bytes[start] == ' ' ? start++ : end--;
    }
    if (dialect.quotes() && start < end && bytes[start] == '"') {
      start++;
      end--;
      if (Scan.indexOf(bytes, '"', start, end) < end || Scan.holdsLineBreak(bytes, start, end)) {
        return false;
      }
    } else if (dialect.spaced() && start < end && (bytes[start] & 0xFF) < ' ') {
      return false;
    }
    key.set(column, start, end);
    return true;
  }

  private void parse(int start, int end) {
    var record = Dialect.latin1(batch.bytes(), start, end);
    var cells = dialect.cells(record);
    var reason = rules.whyNoRow(record, cells, problem -> batch.error(start, problem));
    if (reason != null) {
      batch.skip(reason, 1);
      return;
    }
    int row = batch.addRow(start, end);
    if (picksKeys && cells != null) {
      for (int column = 0; column < rules.places.length; column++) {
        int place = rules.places[column];
        key.set(column, (place < cells.size() ? cells.get(place) : "").getBytes(ISO_8859_1));
      }
      key.addCheckedTo(row);
    }
  }
}
