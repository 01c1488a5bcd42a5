package dev.bitsieve.input.format;

import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Scan;
import java.util.Arrays;

/// One thread's means of making a key from a row's cells, which lie in its batch. The cells of
/// several columns are joined by tabs.
public final class KeyCells {
  private final Batch batch;
  private final boolean trims;
  private final int[] starts;
  private final int[] ends;

  public KeyCells(Batch batch, int columns, Selection selection) {
    this.batch = batch;
    trims = selection.has(Selection.Flag.TRIM);
    starts = new int[columns];
    ends = new int[columns];
  }

  public void set(int column, int start, int end) {
    starts[column] = trims ? Scan.afterBlanks(batch.bytes(), start, end) : start;
    ends[column] = trims ? Scan.beforeBlanks(batch.bytes(), starts[column], end) : end;
  }

  /// Sets a cell that had to be decoded.
  public void set(int column, byte[] cell) {
    int start = batch.free();
    batch.append(cell);
    set(column, start, batch.free());
  }

  public void clear() {
    Arrays.fill(ends, 0);
    Arrays.fill(starts, 0);
  }

  /// As [#addTo], for cells that may hold anything.
  public void addCheckedTo(int row) {
    for (int column = 0; column < starts.length; column++) {
      if (Scan.holdsLineBreak(batch.bytes(), starts[column], ends[column])) {
        throw batch.errorInRow(row, "the cell holds a line break, which a key cannot. Remove it.");
      }
    }
    addTo(row);
  }

  /// Gives a row its key, from cells that hold no line break.
  public void addTo(int row) {
    if (starts.length == 1) {
      batch.addKey(row, starts[0], ends[0]);
    } else {
      join(row);
    }
  }

  private void join(int row) {
    int start = batch.free();
    for (int column = 0; column < starts.length; column++) {
      if (Scan.indexOf(batch.bytes(), '\t', starts[column], ends[column]) < ends[column]) {
        throw batch.errorInRow(
            row, "the cell holds a tab, which a key of several columns cannot. Remove it.");
      }
      batch.append(batch.bytes(), starts[column], ends[column]);
      batch.append('\t');
    }
    boolean allEmpty = batch.free() - start == starts.length;
    batch.addKey(row, start, allEmpty ? start : batch.free() - 1);
  }
}
