package dev.bitsieve.job;

/// Lets workers act in the order of their numbers. Every number from 0 up must take its turn.
public final class Turns {
  private long next;

  /// Waits until all lower numbers have passed.
  public synchronized void await(long number) {
    try {
      while (number != next) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new JobStoppedException();
    }
  }

  /// Ends the turn.
  public synchronized void pass() {
    next++;
    notifyAll();
  }
}
