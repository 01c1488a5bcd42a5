package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One thread's means of turning a block of CSV rows into a block of one column's cells.
final class CellPicker extends AbstractBaseCsvCallbackHandler<Boolean> {
  private final String file;
  private final CsvLayout layout;
  private final boolean raw;
  private final boolean trims;
  private final LineBlock cells = new LineBlock();
  private LineBlock rows = cells;
  private int[] rowOfCell = new int[64];
  private int end;
  private long emptyCells;
  private boolean rowIsBlank;
  private int filledWidth;
  private int cellsBeforeRow;
  private @Nullable String problem;

  CellPicker(String file, CsvLayout layout, boolean raw) {
    this.file = file;
    this.layout = layout;
    this.raw = raw;
    trims = layout.spaced() && !raw;
    cells.numbering = cell -> lineNumber(rowOfCell[cell]);
  }

  long emptyCells() {
    return emptyCells;
  }

  LineBlock pick(LineBlock rows, int length) {
    this.rows = rows;
    int room = length + LineBlock.PADDING;
    cells.reset(cells.bytes.length < room ? new byte[room + room / 8] : cells.bytes);
    cells.sequence = rows.sequence;
    end = 0;
    if (rows.count > 0) {
      // Latin-1 maps each byte to one character and back, so that invalid UTF-8 survives.
      var text =
          new InputStreamReader(
              new ByteArrayInputStream(rows.bytes, rows.start(0), length - rows.start(0)),
              ISO_8859_1);
      var parser =
          CsvLayout.dialect(layout.separator(), raw)
              .trimWhitespacesAroundQuotes(trims)
              .build(this, text)
              .iterator();
      try {
        while (problem == null && parser.hasNext()) {
          parser.next();
        }
      } catch (CsvParseException _) {
        problem =
            "text follows a closing quote. Double a quote within quotes, or pass --raw if quotes are just data.";
      }
    }
    if (problem != null) {
      throw new BitsieveException(
          file + ", line " + lineNumber(getStartingLineNumber()) + ": " + problem);
    }
    return cells;
  }

  private long lineNumber(long row) {
    return rows.lineNumber(0) + row - 1;
  }

  @Override
  protected void handleBegin(long startingLineNumber) {
    rowIsBlank = true;
    filledWidth = 0;
    cellsBeforeRow = cells.count;
  }

  @Override
  protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
    if (length == 0) {
      return;
    }
    filledWidth = index + 1;
    for (int i = 0; rowIsBlank && i < length; i++) {
      rowIsBlank = chars[offset + i] == ' ' || chars[offset + i] == '\t';
    }
    if (index == layout.index()) {
      if (trims && !quoted) {
        addTrimmed(chars, offset, offset + length);
      } else {
        addCell(chars, offset, length);
      }
    }
  }

  private void addTrimmed(char[] chars, int from, int to) {
    int first = from;
    int last = to - 1;
    while (first <= last && chars[first] == ' ') {
      first++;
    }
    while (first < last && chars[last] == ' ') {
      last--;
    }
    if (first <= last) {
      addCell(chars, first, last + 1 - first);
    }
  }

  private void addCell(char[] chars, int offset, int length) {
    byte[] bytes = cells.bytes;
    for (int i = 0; i < length; i++) {
      char c = chars[offset + i];
      if (c == '\n' || c == '\r') {
        problem = "the cell holds a line break, which a key cannot. Remove it.";
      }
      bytes[end + i] = (byte) c;
    }
    if (cells.count == rowOfCell.length) {
      rowOfCell = Arrays.copyOf(rowOfCell, 2 * cells.count);
    }
    rowOfCell[cells.count] = (int) getStartingLineNumber();
    cells.add(end, end + length);
    end += length;
  }

  @Override
  protected Boolean buildRecord() {
    if (rowIsBlank) {
      cells.count = cellsBeforeRow;
    }
    boolean isEmptyLine = rowIsBlank && getFieldCount() <= 1;
    emptyCells += cells.count == cellsBeforeRow && !isEmptyLine ? 1 : 0;
    if (!rowIsBlank && (getFieldCount() < layout.width() || filledWidth > layout.width())) {
      problem =
          "the row has %s where the others have %d. Mend it, or name the right --separator."
              .formatted(Quantities.count(getFieldCount(), "cell"), layout.width());
    }
    return true;
  }
}
