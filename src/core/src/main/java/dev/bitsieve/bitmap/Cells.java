package dev.bitsieve.bitmap;

import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;

/// Either kind of bitmap, as bulk code sees it.
///
/// @param addValues takes values that are known to be in range
/// @param kept a word of 64 values, with a bit for each that a set operation keeps
@SuppressWarnings("ArrayRecordComponent") // never compared
record Cells(
    long[] words,
    long size,
    int bitsPerValue,
    ObjIntConsumer<int[]> addValues,
    RangeAdder addRange,
    IntToLongFunction kept) {
  interface RangeAdder {
    void add(long from, long to);
  }
}
