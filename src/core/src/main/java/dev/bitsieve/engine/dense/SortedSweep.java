package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.Tally;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Request;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// A set operation on small inputs, which should not pay for a bitmap of the whole range. Every
/// value is a range; their starts and ends are sorted, and one sweep counts how many are open.
final class SortedSweep {
  private static final long MAX_ITEMS = 1 << 21;
  private static final long BYTES_PER_ITEM = 32;

  // An event is a position, then three bits for its side, then one that is set for an end.
  private static final int POSITION_SHIFT = 4;

  private SortedSweep() {}

  static boolean suits(List<Integers> inputs, Resources resources) {
    long items = inputs.stream().mapToLong(input -> input.maxItems().orElse(MAX_ITEMS + 1)).sum();
    return items <= Math.min(MAX_ITEMS, resources.memory() / 2 / BYTES_PER_ITEM);
  }

  static void run(
      Request<Integers> request, long bound, Resources resources, Tally tally, DenseResult result) {
    var collected = LongStream.builder();
    var sides = request.sides();
    for (int side = 0; side < sides.size(); side++) {
      var collector = collector(2L * side, bound, collected);
      for (var input : sides.get(side)) {
        var title = "Reading " + input.name();
        tally.read(input, input.read(title, resources.withThreads(1), () -> collector), 0);
      }
    }
    long[] events = collected.build().toArray();
    tally.hold(BYTES_PER_ITEM / 2 * events.length);
    Arrays.sort(events);
    sweep(events, request.operation(), sides.size(), result);
  }

  private static Integers.Sink collector(long side, long bound, LongStream.Builder events) {
    return new Integers.Sink() {
      @Override
      public void values(int[] values, int count) {
        for (int i = 0; i < count; i++) {
          range(Integer.toUnsignedLong(values[i]), Integer.toUnsignedLong(values[i]) + 1);
        }
      }

      @Override
      public void range(long from, long to) {
        if (from < bound) {
          events
              .add((from << POSITION_SHIFT) + side)
              .add((Math.min(to, bound) << POSITION_SHIFT) + side + 1);
        }
      }
    };
  }

  private static void sweep(long[] events, Operation operation, int sides, DenseResult result) {
    var open = new int[sides];
    int state = 0;
    long position = 0;
    for (long event : events) {
      if (event >>> POSITION_SHIFT > position && operation.keeps(state, sides)) {
        result.range(position, event >>> POSITION_SHIFT, state);
      }
      position = event >>> POSITION_SHIFT;
      int side = (int) (event >>> 1) & (Operation.MAX_SIDES - 1);
      open[side] += (event & 1) == 0 ? 1 : -1;
      state =
          operation.marksRepeats()
              ? (1 << Math.min(2, open[side])) - 1
              : (state & ~(1 << side)) | (Math.min(1, open[side]) << side);
    }
  }
}
