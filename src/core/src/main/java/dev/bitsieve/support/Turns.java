package dev.bitsieve.support;

import dev.bitsieve.job.JobStoppedException;
import java.util.concurrent.atomic.AtomicLong;

/// Lets workers act in the order of their numbers. Every number from 0 up must take its turn.
public final class Turns {
  /// A turn mostly comes sooner than a sleeping thread could be woken.
  private static final int SPINS = 2000;

  private final AtomicLong next = new AtomicLong();

  /// Waits until all lower numbers have passed.
  public void await(long number) {
    for (int spin = 0; spin < SPINS && number == next.get() + 1; spin++) {
      Thread.onSpinWait();
    }
    sleepUntil(number);
  }

  private synchronized void sleepUntil(long number) {
    try {
      while (number != next.get()) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new JobStoppedException();
    }
  }

  /// Ends the turn.
  public synchronized void pass() {
    next.incrementAndGet();
    notifyAll();
  }
}
