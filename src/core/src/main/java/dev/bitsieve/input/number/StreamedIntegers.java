package dev.bitsieve.input.number;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// The values of a stream.
public final class StreamedIntegers extends SerialIntegers {
  private final LongStream values;
  private final AtomicBoolean spent = new AtomicBoolean();

  public StreamedIntegers(LongStream values) {
    this.values = values;
  }

  @Override
  public String name() {
    return "stream";
  }

  @Override
  public Extent extent() {
    return new Extent(0, Unit.VALUES);
  }

  @Override
  public OptionalLong maxItems() {
    return OptionalLong.empty();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    if (spent.getAndSet(true)) {
      throw new BitsieveException("A stream cannot be read a second time. Make a new one.");
    }
    var iterator = values.iterator();
    Batches batches =
        batch -> {
          int count = 0;
          while (count < batch.length && iterator.hasNext()) {
            batch[count++] = (int) checked(iterator.nextLong());
          }
          job.advance(count);
          return count;
        };
    var pool = new SinkPool<>(sinks);
    long count = deal(job, resources.threads(), pool, batches);
    pool.finish(job, Sink::finish);
    return new InputSummary(name(), count);
  }
}
