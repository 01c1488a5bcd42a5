package dev.bitsieve.input;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.Resources;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// Integers that come in one sequence, from which threads take batches in turn.
abstract class SerialIntegers extends Integers {
  /// Fills `batch` and returns how many values it got, which is 0 only at the end.
  interface Batches {
    int next(int[] batch);
  }

  final InputSummary deal(
      Job job, Resources resources, Supplier<Sink> sinks, int workPerValue, Batches batches) {
    var total = new LongAdder();
    var turn = new Object();
    job.parallel(
        new Pieces(maxItems().orElse(Long.MAX_VALUE), 16 * BATCH).threads(resources.threads()),
        _ -> {
          var sink = sinks.get();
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
            job.advance((long) count * workPerValue);
          }
          sink.finish();
        });
    return new InputSummary(name(), total.sum());
  }
}
