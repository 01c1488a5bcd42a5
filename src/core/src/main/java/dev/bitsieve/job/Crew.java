package dev.bitsieve.job;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/// Threads that work on one task together, and all stop when one fails. The calling thread is the
/// first of them, and the others are kept for a while, so a short job loses no time to starting
/// them.
final class Crew {
  private static final ExecutorService HELPERS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("bitsieve-worker-", 1).daemon().factory());

  private final Set<Thread> working = new HashSet<>();
  private final Thread caller = Thread.currentThread();
  private boolean callerInterrupted;
  private int unfinished;
  private @Nullable Throwable failure;

  private Crew() {}

  static void run(int threads, IntConsumer worker) {
    var crew = new Crew();
    crew.unfinished = 1;
    for (int i = 1; i < threads; i++) {
      crew.hire(worker, i);
    }
    crew.work(worker, 0);
    var failure = crew.awaitAll();
    // Not a switch on types, whose bootstrap would slow the start of every command.
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
    }
  }

  private synchronized void hire(IntConsumer worker, int number) {
    try {
      HELPERS.execute(() -> work(worker, number));
      unfinished++;
    } catch (OutOfMemoryError noMoreThreads) {
      fail(noMoreThreads);
    }
  }

  private void work(IntConsumer worker, int number) {
    try {
      if (enter()) {
        worker.accept(number);
      }
    } catch (Throwable e) {
      fail(Thread.currentThread().isInterrupted() ? new JobStoppedException() : e);
    } finally {
      leave();
    }
  }

  private synchronized boolean enter() {
    working.add(Thread.currentThread());
    return failure == null;
  }

  private synchronized void leave() {
    working.remove(Thread.currentThread());
    if (failure != null) {
      Thread.interrupted(); // the crew's own signal must not outlive it
    }
    unfinished--;
    notifyAll();
  }

  private synchronized void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
      callerInterrupted |= caller.isInterrupted();
      working.forEach(Thread::interrupt);
    }
  }

  private synchronized @Nullable Throwable awaitAll() {
    while (unfinished > 0) {
      try {
        wait();
      } catch (InterruptedException _) {
        callerInterrupted = true;
        fail(new JobStoppedException());
      }
    }
    if (callerInterrupted) {
      caller.interrupt();
    }
    return failure;
  }
}
