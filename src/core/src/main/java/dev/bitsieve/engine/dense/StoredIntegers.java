package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.Store;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.util.OptionalLong;
import java.util.function.Supplier;

/// A result that was kept, in its order.
final class StoredIntegers extends Integers {
  private final Store store;
  private final String name;
  private final long count;

  StoredIntegers(Store store, String name, long count) {
    this.store = store;
    this.name = name;
    this.count = count;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Extent extent() {
    return new Extent(store.bytes(), Unit.BYTES);
  }

  @Override
  public OptionalLong maxItems() {
    return OptionalLong.of(store.bytes() / Integer.BYTES);
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var sink = sinks.get();
    store.read(FrameWriter.reader(sink, job));
    sink.finish();
    return new InputSummary(name, count);
  }
}
