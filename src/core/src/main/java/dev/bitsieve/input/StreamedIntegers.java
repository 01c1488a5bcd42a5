package dev.bitsieve.input;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// The values of a stream.
final class StreamedIntegers extends SerialIntegers {
  private final LongStream values;
  private final AtomicBoolean spent = new AtomicBoolean();

  StreamedIntegers(LongStream values) {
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
    return deal(
        job,
        resources,
        sinks,
        1,
        batch -> {
          int count = 0;
          while (count < batch.length && iterator.hasNext()) {
            batch[count++] = (int) checked(iterator.nextLong());
          }
          return count;
        });
  }
}
