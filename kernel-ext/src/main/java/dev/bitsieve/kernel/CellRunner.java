package dev.bitsieve.kernel;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs users' code on a thread of its own, while the kernel's thread sends its output, watches the
/// heap, and stops it when asked.
final class CellRunner {
  /// Why a cell was cut short.
  enum Stop {
    BUTTON,
    FULL_HEAP,
    /// By the button, but its code neither checks for a stop nor heeds an interrupt.
    ABANDONED
  }

  /// What some code returned or threw.
  record Outcome(@Nullable Object value, @Nullable Throwable thrown) {
    static final Outcome NOTHING = new Outcome(null, null);
  }

  // Waits count ticks rather than time, so that a long garbage collection does not use them up.
  private static final int TICK_MILLIS = 25;
  private static final int TICKS_TO_HEED = 3_000 / TICK_MILLIS;
  private static final int TICKS_TO_CLEAN_UP = 30_000 / TICK_MILLIS;

  private final HeapReserve heap;
  private final Runnable flushOutput;
  private final BooleanSupplier isJobRunning;
  private final ThreadGroup group =
      new ThreadGroup("cells") {
        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
          if (!(failure instanceof StopCheck.Stopped)) {
            super.uncaughtException(thread, failure);
          }
        }
      };
  private final Set<Thread> abandoned = ConcurrentHashMap.newKeySet();
  private ExecutorService executor = newExecutor();
  private volatile @Nullable Thread worker;
  private volatile @Nullable Stop stop;
  private volatile long lastOlderThread;
  private @Nullable Thread kernelThread;
  private Outcome last = Outcome.NOTHING;
  private boolean skipping;

  CellRunner(HeapReserve heap, Runnable flushOutput, BooleanSupplier isJobRunning) {
    this.heap = heap;
    this.flushOutput = flushOutput;
    this.isJobRunning = isJobRunning;
  }

  private ExecutorService newExecutor() {
    return Executors.newSingleThreadExecutor(
        task -> worker = Thread.ofPlatform().group(group).name("cell").daemon().unstarted(task));
  }

  void beginCell() {
    stop = null;
    kernelThread = Thread.currentThread();
    lastOlderThread = Thread.ofPlatform().unstarted(() -> {}).threadId();
    if (abandoned.removeIf(thread -> !thread.isAlive())) {
      checkOnlyAbandoned();
    }
    heap.restore();
  }

  /// The stop button. Any thread may call it.
  void requestStop() {
    if (stop == null) {
      stop = Stop.BUTTON;
    }
  }

  @Nullable Stop stop() {
    return stop;
  }

  /// Runs a snippet for JShell, and keeps its outcome for [#takeOutcome].
  Future<?> runSnippet(Callable<?> snippet) {
    if (!Thread.currentThread().equals(kernelThread)) {
      var nested = new FutureTask<>(snippet); // as for IJava's eval and %load, inside a cell
      nested.run();
      return nested;
    }
    if (skipping) {
      return CompletableFuture.completedFuture(null);
    }
    last = run(snippet);
    return last.thrown == null
        ? CompletableFuture.completedFuture(null)
        : CompletableFuture.failedFuture(last.thrown);
  }

  Outcome takeOutcome() {
    var taken = last;
    last = Outcome.NOTHING;
    return taken;
  }

  /// Has JShell declare what `declarations` gives it, but run no initialiser.
  void withoutRunning(Runnable declarations) {
    skipping = true;
    try {
      declarations.run();
    } finally {
      skipping = false;
    }
  }

  Outcome run(Callable<?> code) {
    if (stop != null) {
      return new Outcome(null, new StopCheck.Stopped());
    }
    var task = new Task(code);
    executor.execute(task);
    while (stop == null && !tick(task)) {}
    if (stop != null && !endDespiteFullHeap(task)) {
      return new Outcome(null, new StopCheck.Stopped());
    }
    flushOutput.run();
    var outcome = task.take();
    // Code may end with no complaint, as when it joins a thread that was stopped.
    return stop == Stop.BUTTON && outcome.thrown == null
        ? new Outcome(null, new StopCheck.Stopped())
        : outcome;
  }

  /// Returns whether the task has ended.
  private boolean tick(Task task) {
    try {
      if (task.ended.await(TICK_MILLIS, MILLISECONDS)) {
        return true;
      }
      if (stop != Stop.FULL_HEAP && heap.isHeapFull()) {
        stop = Stop.FULL_HEAP;
      } else if (stop != Stop.FULL_HEAP) {
        flushOutput.run();
      }
    } catch (OutOfMemoryError _) {
      stop = Stop.FULL_HEAP;
    } catch (InterruptedException _) {
      requestStop();
    }
    return false;
  }

  private boolean endDespiteFullHeap(Task task) {
    for (int tries = 1; ; tries++) {
      try {
        return end(task);
      } catch (OutOfMemoryError _) {
        if (tries > 2) {
          heap.releaseAll(); // the cell must be catching the error
        }
      }
    }
  }

  /// Stops the task and the threads that its cell started. Returns whether it ended.
  private boolean end(Task task) {
    StopCheck.arm(thread -> belongsToCell(thread) || abandoned.contains(thread));
    try {
      threadsOfCell().forEach(Thread::interrupt);
      for (int ticks = 0; !tick(task); ticks++) {
        boolean patient = stop == Stop.FULL_HEAP || isJobRunning.getAsBoolean();
        if (ticks > (patient ? TICKS_TO_CLEAN_UP : TICKS_TO_HEED)) {
          abandoned.addAll(threadsOfCell());
          executor.shutdown();
          executor = newExecutor();
          stop = Stop.ABANDONED;
          return false;
        }
      }
      for (int ticks = 0; ticks < TICKS_TO_HEED && areHelpersRunning(); ticks++) {
        LockSupport.parkNanos(MILLISECONDS.toNanos(TICK_MILLIS));
      }
      return true;
    } finally {
      checkOnlyAbandoned();
    }
  }

  private void checkOnlyAbandoned() {
    if (abandoned.isEmpty()) {
      StopCheck.disarm();
    } else {
      StopCheck.arm(abandoned::contains);
    }
  }

  private boolean belongsToCell(Thread thread) {
    return thread.equals(worker)
        || thread.threadId() > lastOlderThread
        || (thread instanceof ForkJoinWorkerThread helper
            && helper.getPool().equals(ForkJoinPool.commonPool()));
  }

  private List<Thread> threadsOfCell() {
    var threads = new Thread[2 * group.activeCount() + 1];
    return Stream.of(threads)
        .limit(group.enumerate(threads))
        .filter(thread -> belongsToCell(thread) && !(thread instanceof ForkJoinWorkerThread))
        .toList();
  }

  private boolean areHelpersRunning() {
    return !ForkJoinPool.commonPool().isQuiescent()
        || threadsOfCell().stream().anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
  }

  /// It allocates nothing as it ends, since the heap may be full.
  private final class Task implements Runnable {
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Callable<?> code;
    private @Nullable Object value;
    private @Nullable Throwable thrown;

    Task(Callable<?> code) {
      this.code = code;
    }

    @Override
    public void run() {
      try {
        value = code.call();
      } catch (Throwable e) {
        thrown = e instanceof InvocationTargetException ? e.getCause() : e;
      } finally {
        if (thrown instanceof OutOfMemoryError || stop == Stop.FULL_HEAP) {
          heap.releaseAll();
        }
        ended.countDown();
      }
    }

    Outcome take() {
      var outcome = new Outcome(value, thrown);
      value = null;
      return outcome;
    }
  }
}
