package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.internal.Bytes;

/// A line as it lies in frames and tables: its length, in one byte or five, then its bytes, then
/// any [Payload].
public final class Records {
  /// The most bytes that a length takes.
  public static final int MAX_PREFIX = 5;

  private static final int LONG_LINE = 255;

  private Records() {}

  /// Writes line `i` of `batch` with its payload at `at`, and returns its end.
  public static int put(LineBatch batch, int i, byte[] to, int at) {
    int end = put(batch.bytes, batch.starts[i], batch.lengths[i], to, at);
    batch.payload.write(batch, i, to, end);
    return end + batch.payload.bytes();
  }

  /// Writes a record with no payload at `at`, and returns its end. Both arrays need
  /// [LineBlock#PADDING].
  public static int put(byte[] from, int start, int length, byte[] to, int at) {
    if (length < Bytes.SHORT) {
      long first = Bytes.getLong(from, start);
      Bytes.putLong(to, at + 8, Bytes.getLong(from, start + 7));
      Bytes.putLong(to, at, first << 8 | length);
      return at + 1 + length;
    }
    to[at] = (byte) Math.min(length, LONG_LINE);
    if (length >= LONG_LINE) {
      Bytes.putInt(to, at + 1, length);
    }
    int content = at + prefix(length);
    System.arraycopy(from, start, to, content, length);
    return content + length;
  }

  public static int length(byte[] bytes, int at) {
    int length = bytes[at] & 0xFF;
    return length < LONG_LINE ? length : Bytes.getInt(bytes, at + 1);
  }

  public static int prefix(int length) {
    return length < LONG_LINE ? 1 : MAX_PREFIX;
  }
}
