package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.internal.Bytes;

/// The numbers that follow a key in frames and tables, at six bytes each. Plain set operations have
/// none.
///
/// @param hasRow whether there is the number of its row, of which a table keeps the lowest
/// @param hasCount whether there is how often it appeared, which a table adds up
public record Payload(boolean hasRow, boolean hasCount) {
  public static final Payload NONE = new Payload(false, false);
  public static final Payload ROW = new Payload(true, false);

  private static final int NUMBER_BYTES = 6;
  private static final long LARGEST = (1L << (8 * NUMBER_BYTES)) - 1;

  /// The row of a key from an input whose rows are not wanted.
  public static final long NO_ROW = LARGEST;

  public int bytes() {
    return (hasRow ? NUMBER_BYTES : 0) + (hasCount ? NUMBER_BYTES : 0);
  }

  /// Of the payload that starts at `at`.
  public long row(byte[] bytes, int at) {
    return Bytes.getLong(bytes, at) & LARGEST;
  }

  public long count(byte[] bytes, int at) {
    return Bytes.getLong(bytes, at + (hasRow ? NUMBER_BYTES : 0)) & LARGEST;
  }

  /// Reads the numbers of key `i` of `batch`, which follow it.
  public void read(LineBatch batch, int i) {
    int at = batch.starts[i] + batch.lengths[i];
    batch.rows[i] = row(batch.bytes, at);
    batch.counts[i] = count(batch.bytes, at);
  }

  /// Writes the numbers of key `i`, and overwrites the two bytes after them.
  public void write(LineBatch batch, int i, byte[] to, int at) {
    if (hasRow) {
      Bytes.putLong(to, at, batch.rows[i]);
    }
    if (hasCount) {
      Bytes.putLong(to, at + (hasRow ? NUMBER_BYTES : 0), batch.counts[i]);
    }
  }

  /// Merges the numbers of key `i` into those at `at`.
  public void merge(LineBatch batch, int i, byte[] into, int at) {
    if (hasRow && batch.rows[i] < row(into, at)) {
      Bytes.putLong(into, at, (Bytes.getLong(into, at) & ~LARGEST) | batch.rows[i]);
    }
    if (hasCount) {
      int place = at + (hasRow ? NUMBER_BYTES : 0);
      Bytes.putLong(into, place, Bytes.getLong(into, place) + batch.counts[i]);
    }
  }
}
