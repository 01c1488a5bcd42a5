package dev.bitsieve.input.block;

import dev.bitsieve.job.Job;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Keeps an engine's sinks, which are dear, while an input goes from one of its files to the next.
/// Each serves one thread at a time.
public final class SinkPool<S> {
  private final Supplier<S> maker;
  private final Deque<S> idle = new ConcurrentLinkedDeque<>();

  public SinkPool(Supplier<S> maker) {
    this.maker = maker;
  }

  public S take() {
    var sink = idle.pollLast();
    return sink == null ? maker.get() : sink;
  }

  public void giveBack(S sink) {
    idle.addLast(sink);
  }

  /// Finishes them all side by side. There is always at least one.
  public void finish(Job job, Consumer<S> finish) {
    giveBack(take());
    var all = List.copyOf(idle);
    job.parallel(all.size(), number -> finish.accept(all.get(number)));
  }
}
