package dev.bitsieve.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ObjIntConsumer;

/// Integers on their way through scratch or a shuffle. A frame is a batch of values, or one range.
public final class IntegerFrames {
  private static final int RANGE_BYTES = 2 * Long.BYTES + 1; // no batch is odd

  /// Takes the values from `from` up to `to`.
  public interface RangeSink {
    void accept(long from, long to);
  }

  private IntegerFrames() {}

  /// A buffer through which to put values in `frame`.
  public static ByteBuffer view(byte[] frame) {
    return ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static byte[] ofRange(long from, long to) {
    var frame = new byte[RANGE_BYTES];
    view(frame).putLong(from).putLong(to);
    return frame;
  }

  /// Passes on what the first `length` bytes of `frame` hold, and returns how many values that is.
  public static long read(
      byte[] frame, int length, int[] batch, ObjIntConsumer<int[]> values, RangeSink ranges) {
    var content = view(frame);
    if (length == RANGE_BYTES) {
      long from = content.getLong();
      long to = content.getLong();
      ranges.accept(from, to);
      return to - from;
    }
    int count = length / Integer.BYTES;
    content.asIntBuffer().get(batch, 0, count);
    values.accept(batch, count);
    return count;
  }
}
