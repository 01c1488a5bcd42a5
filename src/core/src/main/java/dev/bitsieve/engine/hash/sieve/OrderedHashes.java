package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.support.Turns;
import java.util.function.Consumer;

/// Hashes the blocks of one reading side by side, and passes their hashes on in the input's order.
final class OrderedHashes {
  private final LineHasher hasher;
  private final Turns turns = new Turns();
  private long lines;
  private long checksum;

  OrderedHashes(LineHasher hasher) {
    this.hasher = hasher;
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
    void inTurn(LineBlock block, Consumer<long[]> step) {
      if (hashes.length < block.count()) {
        hashes = new long[block.count() + block.count() / 8];
      }
      count = 0;
      sum = 0;
      sumOfSums = 0;
      batch.forEachIn(block, Payload.NONE, hasher, this::gather);
      turns.await(block.sequence());
      // Each hash times its place in the input, so that it does not matter where blocks end.
      lines += count;
      checksum += (lines + 1) * sum - sumOfSums;
      step.accept(hashes);
      turns.pass();
    }

    private void gather(LineBatch some) {
      System.arraycopy(some.hashes, 0, hashes, count, some.count);
      count += some.count;
      long running = sum;
      long total = sumOfSums;
      for (int i = 0; i < some.count; i++) {
        running += some.hashes[i];
        total += running;
      }
      sum = running;
      sumOfSums = total;
    }
  }
}
