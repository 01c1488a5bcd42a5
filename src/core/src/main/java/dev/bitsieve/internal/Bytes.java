package dev.bitsieve.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Little-endian words in byte arrays.
public final class Bytes {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /// The most bytes that two words hold.
  public static final int SHORT = 16;

  // For each short length, the masks of its two words.
  private static final long[] MASKS = new long[64];

  static {
    for (int length = 1; length <= SHORT; length++) {
      MASKS[2 * length] = -1L >>> (64 - 8 * Math.min(length, 8));
      MASKS[2 * length + 1] = length > 8 ? -1L >>> (128 - 8 * length) : 0;
    }
  }

  private Bytes() {}

  /// The first eight of up to [#SHORT] bytes, filled up with zeros. It reads all eight.
  public static long firstWord(byte[] bytes, int start, int length) {
    return getLong(bytes, start) & MASKS[(2 * length) & 63];
  }

  /// Likewise the second eight.
  public static long secondWord(byte[] bytes, int start, int length) {
    return getLong(bytes, start + 8) & MASKS[(2 * length + 1) & 63];
  }

  /// Compares `length` bytes, but may read up to [#SHORT].
  public static boolean equalPadded(byte[] a, int aStart, byte[] b, int bStart, int length) {
    return length <= SHORT
        ? ((firstWord(a, aStart, length) ^ firstWord(b, bStart, length))
                | (secondWord(a, aStart, length) ^ secondWord(b, bStart, length)))
            == 0
        : Arrays.equals(a, aStart, aStart + length, b, bStart, bStart + length);
  }

  public static long getLong(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  /// Copies `length` bytes, but may read and overwrite up to 16: short copies then cost two moves.
  public static void copyPadded(byte[] from, int start, byte[] to, int at, int length) {
    if (length <= SHORT) {
      putLong(to, at, getLong(from, start));
      putLong(to, at + 8, getLong(from, start + 8));
    } else {
      System.arraycopy(from, start, to, at, length);
    }
  }
}
