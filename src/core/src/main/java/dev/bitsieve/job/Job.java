package dev.bitsieve.job;

import dev.bitsieve.job.Progress.State;
import dev.bitsieve.job.Progress.Unit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/// One long computation: it reports progress, spreads over threads and can be stopped.
///
/// To stop a job, interrupt the thread that runs it. It then throws [JobStoppedException], and only
/// after all its workers have ended, and leaves the thread interrupted. A job that ends within half
/// a second reports nothing, and neither does one that runs inside another.
public final class Job {
  private static final long FIRST_REPORT_NANOS = 500_000_000;
  private static final long REPORT_NANOS = 200_000_000;
  private static final List<Consumer<Progress>> WATCHERS = new CopyOnWriteArrayList<>();
  private static final AtomicLong IDS = new AtomicLong();
  private static final ScopedValue<Job> CURRENT = ScopedValue.newInstance();

  private final long id = IDS.incrementAndGet();
  private final long started = System.nanoTime();
  private final boolean nested = CURRENT.isBound();
  private final AtomicLong done = new AtomicLong();
  private final Unit unit;
  private volatile long nextReport = started + FIRST_REPORT_NANOS;
  private volatile String title;
  private volatile long total;
  private boolean reported;

  private Job(String title, long total, Unit unit) {
    this.title = title;
    this.total = total;
    this.unit = unit;
  }

  /// Runs `work` on this thread. A `total` of 0 means that the amount of work is unknown.
  public static <T> T call(String title, long total, Unit unit, Function<Job, T> work) {
    var job = new Job(title, total, unit);
    var state = State.FAILED;
    try {
      T result = ScopedValue.where(CURRENT, job).call(() -> work.apply(job));
      state = State.DONE;
      return result;
    } catch (RuntimeException e) {
      // An interrupt also surfaces as a closed channel, which is no fault of the file.
      if (Thread.interrupted() || e instanceof JobStoppedException) {
        state = State.STOPPED;
        throw new JobStoppedException();
      }
      throw e;
    } finally {
      job.report(state);
      if (state == State.STOPPED) {
        Thread.currentThread().interrupt(); // only now, since a watcher may write to a channel
      }
    }
  }

  /// As [#call], for work with no result.
  public static void run(String title, long total, Unit unit, Consumer<Job> work) {
    call(
        title,
        total,
        unit,
        job -> {
          work.accept(job);
          return job;
        });
  }

  /// Sends every job's progress to `watcher`, from any thread, until the result is run.
  public static Runnable watch(Consumer<Progress> watcher) {
    WATCHERS.add(watcher);
    return () -> WATCHERS.remove(watcher);
  }

  /// Throws if this thread was told to stop. Workers call this or [#advance] every few
  /// milliseconds.
  public static void checkStop() {
    if (Thread.currentThread().isInterrupted()) {
      throw new JobStoppedException();
    }
  }

  /// Counts `amount` as done and checks for a stop. It reads the clock, so call it once a batch.
  public void advance(long amount) {
    checkStop();
    done.addAndGet(amount);
    if (!nested && System.nanoTime() - nextReport >= 0) {
      report(State.RUNNING);
    }
  }

  /// Changes the title, as a job moves to another phase.
  public void retitle(String title) {
    this.title = title;
  }

  /// Corrects the total, as a job learns how much is left.
  public void expectMore(long remaining) {
    total = done.get() + remaining;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  /// Runs `worker` once for each number below `threads`, all at once, and waits for them. The first
  /// failure stops the others and is thrown here. Number 0 runs on this thread.
  public void parallel(int threads, IntConsumer worker) {
    var context = Caller.carried().where(CURRENT, this);
    Crew.run(threads, number -> context.run(() -> worker.accept(number)));
  }

  private synchronized void report(State state) {
    long now = System.nanoTime();
    if (state == State.RUNNING ? now - nextReport < 0 : !reported) {
      return;
    }
    reported = true;
    nextReport = now + REPORT_NANOS;
    var progress = new Progress(id, title, done.get(), total, unit, elapsed(), state);
    WATCHERS.forEach(watcher -> watcher.accept(progress));
  }
}
