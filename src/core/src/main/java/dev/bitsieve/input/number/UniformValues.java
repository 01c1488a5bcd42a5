package dev.bitsieve.input.number;

import dev.bitsieve.input.Integers;
import dev.bitsieve.support.Mix;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/// Random values. Batches start at even places, so each draw of 64 bits makes two, low half first.
public record UniformValues(long seed) implements IndexedIntegers.Stretches {
  private static final int TO_MEMORY_ORDER =
      ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? 0 : Integer.SIZE;

  /// With its steps in an array, and whole draws to store, the loop is vectorised.
  private static final long[] STEPS =
      LongStream.range(0, Integers.BATCH / 2).map(i -> i * Mix.GOLDEN).toArray();

  @Override
  public void copy(long from, int count, int[] to) {
    long first = seed + (from / 2 + 1) * Mix.GOLDEN;
    var pairs = MemorySegment.ofArray(to);
    for (int i = 0, end = (count + 1) / 2; i < end; i++) {
      long pair = Long.rotateLeft(Mix.mix(first + STEPS[i]), TO_MEMORY_ORDER);
      pairs.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i, pair);
    }
  }
}
