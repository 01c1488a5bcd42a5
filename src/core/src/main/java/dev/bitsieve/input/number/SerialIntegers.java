package dev.bitsieve.input.number;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.job.Job;
import java.util.concurrent.atomic.LongAdder;

/// Integers that come in one sequence, from which threads take batches in turn.
abstract class SerialIntegers extends Integers {
  /// Fills `batch` and returns how many values it got, which is 0 only at the end.
  interface Batches {
    int next(int[] batch);
  }

  /// Returns how many values there were.
  static long deal(Job job, int threads, SinkPool<Sink> sinks, Batches batches) {
    var total = new LongAdder();
    var turn = new Object();
    job.parallel(
        threads,
        _ -> {
          var sink = sinks.take();
          var batch = new int[BATCH];
          while (true) {
            int count;
            synchronized (turn) {
              Job.checkStop();
              count = batches.next(batch);
            }
            if (count == 0) {
              break;
            }
            total.add(count);
            sink.values(batch, count);
          }
          sinks.giveBack(sink);
        });
    return total.sum();
  }
}
