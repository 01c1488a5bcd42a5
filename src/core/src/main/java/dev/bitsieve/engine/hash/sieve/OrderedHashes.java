package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.support.Turns;
import java.util.function.ObjIntConsumer;

/// Hashes the blocks of one reading side by side, and passes their hashes on in the input's order.
final class OrderedHashes {
  private final LineHasher hasher;
  private final Mesh mesh;
  private final int firstLane;
  private final int lanes;
  private final Turns turns = new Turns();
  private long lines;
  private long checksum;

  /// Only the hashes of the lanes from `firstLane` up to `endLane` are passed on.
  OrderedHashes(LineHasher hasher, Mesh mesh, int firstLane, int endLane) {
    this.hasher = hasher;
    this.mesh = mesh;
    this.firstLane = firstLane;
    lanes = endLane - firstLane;
  }

  /// It differs if the lines do, or only their order.
  long checksum() {
    return checksum;
  }

  /// One thread's way in.
  final class Worker {
    private final LineBatch batch = new LineBatch();
    private long[] hashes = new long[0];
    private int count;
    private long sum;
    private long sumOfSums;

    /// Gives `step` the hashes of `block`, once all earlier blocks have had their turn.
    void inTurn(LineBlock block, ObjIntConsumer<long[]> step) {
      if (hashes.length < block.count()) {
        hashes = new long[block.count() + block.count() / 8];
      }
      count = 0;
      sum = 0;
      sumOfSums = 0;
      batch.forEachIn(block, Payload.NONE, hasher, this::gather);
      turns.await(block.sequence());
      // Each hash times its place in the input, so that it does not matter where blocks end.
      lines += block.count();
      checksum += (lines + 1) * sum - sumOfSums;
      step.accept(hashes, count);
      turns.pass();
    }

    private void gather(LineBatch some) {
      if (lanes == mesh.lanes()) {
        System.arraycopy(some.hashes, 0, hashes, count, some.count);
        count += some.count;
      } else {
        count = gatherOfLanes(some.hashes, some.count);
      }
      long running = sum;
      long total = sumOfSums;
      for (int i = 0; i < some.count; i++) {
        running += some.hashes[i];
        total += running;
      }
      sum = running;
      sumOfSums = total;
    }

    private int gatherOfLanes(long[] more, int length) {
      int end = count;
      int lastLane = mesh.lanes() - 1;
      for (int i = 0; i < length; i++) {
        hashes[end] = more[i];
        end += (((mesh.laneOf(more[i]) - firstLane) & lastLane) - lanes) >>> 31;
      }
      return end;
    }
  }
}
