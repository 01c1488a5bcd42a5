package dev.bitsieve.support;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ObjIntConsumer;

/// Integers on their way through scratch or a shuffle. A frame is a batch of little-endian values
/// or, if its length is odd, a batch of ranges: each its first and last value.
public final class IntegerFrames {
  /// Takes the values from `from` up to `to`.
  public interface RangeSink {
    void accept(long from, long to);
  }

  private IntegerFrames() {}

  /// A buffer through which to put values in `frame`.
  public static ByteBuffer view(byte[] frame) {
    return ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
  }

  /// Adds a range that is not empty to a frame of ranges, which ends with one byte more.
  public static ByteBuffer putRange(ByteBuffer frame, long from, long to) {
    return frame.putInt((int) from).putInt((int) (to - 1));
  }

  public static byte[] ofRange(long from, long to) {
    return putRange(view(new byte[Long.BYTES + 1]), from, to).array();
  }

  /// Passes on what the first `length` bytes of `frame` hold, and returns how many values that is.
  public static long read(
      byte[] frame, int length, int[] batch, ObjIntConsumer<int[]> values, RangeSink ranges) {
    var content = view(frame);
    if (length % 2 == 0) {
      int count = length / Integer.BYTES;
      content.asIntBuffer().get(batch, 0, count);
      values.accept(batch, count);
      return count;
    }
    long count = 0;
    while (content.position() < length - 1) {
      long from = Integer.toUnsignedLong(content.getInt());
      long to = Integer.toUnsignedLong(content.getInt()) + 1;
      ranges.accept(from, to);
      count += to - from;
    }
    return count;
  }
}
