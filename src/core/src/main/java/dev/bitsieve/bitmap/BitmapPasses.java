package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/// A set operation on large inputs: one pass for each window of the range that the memory can hold.
final class BitmapPasses {
  /// With the JVM's own needs, this keeps a command within 256 MiB of its bits.
  private static final long MAX_BUFFER_BYTES = 160 << 20;

  private final IntegerOperation operation;
  private final Resources resources;
  private final long windowSize;

  BitmapPasses(IntegerOperation operation, Resources resources) {
    this.operation = operation;
    this.resources =
        resources.withMemory(
            Math.min(
                resources.memory(),
                Integers.RANGE / 8 * operation.bitsPerValue + MAX_BUFFER_BYTES));
    long forBits = resources.memory() - Math.max(resources.memory() / 8, 8 << 20);
    long passes = Math.ceilDiv(Integers.RANGE / 8 * operation.bitsPerValue, forBits);
    windowSize = 64 * Math.ceilDiv(Integers.RANGE / 64, passes);
  }

  int passes() {
    return (int) Math.ceilDiv(Integers.RANGE, windowSize);
  }

  List<InputSummary> run(List<Integers> inputs, ScratchSpace scratch, ValueWriter writer) {
    var windows =
        inputs.stream().map(input -> new WindowedIntegers(input, passes(), scratch)).toList();
    List<InputSummary> read = List.of();
    for (long from = 0; from < Integers.RANGE; from += windowSize) {
      read = pass(windows, from, Math.min(windowSize, Integers.RANGE - from), writer);
    }
    return read;
  }

  private List<InputSummary> pass(
      List<WindowedIntegers> inputs, long from, long size, ValueWriter writer) {
    inputs.forEach(input -> input.moveTo(from, size));
    var read = new ArrayList<InputSummary>();
    IntToLongFunction result =
        switch (operation) {
          case ONCE -> {
            var counts = CountingBitmap.ofSize(size);
            read.add(counts.addAll(inputs.getFirst(), resources));
            yield word -> counts.selectedWord(word, 1 << 1);
          }
          case UNION, DISTINCT -> {
            var all = Bitmap.ofSize(size);
            inputs.forEach(input -> read.add(all.addAll(input, resources)));
            yield all::word;
          }
          case INTERSECT, SUBTRACT -> {
            var a = Bitmap.ofSize(size);
            var b = Bitmap.ofSize(size);
            var besideOne = resources.withMemory(resources.memory() - a.bytes());
            read.add(a.addAll(inputs.getFirst(), besideOne));
            read.add(b.addAll(inputs.getLast(), besideOne));
            var bits =
                operation == IntegerOperation.INTERSECT ? BitOperation.AND : BitOperation.AND_NOT;
            yield word -> bits.apply(a.word(word), b.word(word));
          }
        };
    long spare = resources.memory() - size / 8 * operation.bitsPerValue;
    writer.writeWords(from, (int) (size / 64), result, resources.withMemory(spare));
    return List.copyOf(read);
  }
}
