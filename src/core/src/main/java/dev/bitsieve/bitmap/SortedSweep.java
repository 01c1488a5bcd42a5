package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// A set operation on small inputs, which should not pay for a bitmap of the whole range. Every
/// value is a range; their starts and ends are sorted, and one sweep counts how many are open.
final class SortedSweep {
  private static final long MAX_ITEMS = 1 << 21;
  private static final long BYTES_PER_ITEM = 32;

  private final IntegerOperation operation;

  SortedSweep(IntegerOperation operation) {
    this.operation = operation;
  }

  static boolean suits(List<Integers> inputs, Resources resources) {
    long items = inputs.stream().mapToLong(input -> input.maxItems().orElse(MAX_ITEMS + 1)).sum();
    return items <= Math.min(MAX_ITEMS, resources.memory() / 2 / BYTES_PER_ITEM);
  }

  List<InputSummary> run(List<Integers> inputs, Resources resources, ValueWriter writer) {
    // An event is a position, then one bit for its input, then one that is set for an end.
    var collected = LongStream.builder();
    var read = new ArrayList<InputSummary>();
    for (var input : inputs) {
      long side = 2L * read.size();
      var collector =
          new Integers.Sink() {
            @Override
            public void values(int[] values, int count) {
              for (int i = 0; i < count; i++) {
                range(Integer.toUnsignedLong(values[i]), Integer.toUnsignedLong(values[i]) + 1);
              }
            }

            @Override
            public void range(long from, long to) {
              collected.add(4 * from + side).add(4 * to + side + 1);
            }
          };
      read.add(input.read("Reading " + input.name(), resources.withThreads(1), () -> collector));
    }
    long[] events = collected.build().toArray();
    Arrays.sort(events);
    var open = new int[2];
    long position = 0;
    for (long event : events) {
      if (event >>> 2 > position && operation.keeps(open[0], open[1])) {
        writer.writeRange(position, event >>> 2);
      }
      position = event >>> 2;
      open[(int) (event >>> 1) & 1] += (event & 1) == 0 ? 1 : -1;
    }
    writer.flushRanges();
    return read;
  }
}
