package dev.bitsieve.support;

import dev.bitsieve.job.Job;
import java.util.concurrent.atomic.AtomicLong;

/// Hands out the numbers from 0 to a total in consecutive pieces, to whichever thread asks next.
public final class Pieces {
  private final long total;
  private final int size;
  private final AtomicLong next = new AtomicLong();

  /// Works on the numbers from `from` to `from + length`.
  public interface Action {
    void accept(long from, int length);
  }

  public Pieces(long total, int size) {
    this.total = total;
    this.size = size;
  }

  /// How many of `threads` would get a piece.
  public int threads(int threads) {
    return Math.clamp(Math.ceilDiv(total, size), 1, threads);
  }

  /// Takes pieces until none is left.
  public void forEach(Action action) {
    for (long from; (from = next.getAndAdd(size)) < total; ) {
      Job.checkStop();
      action.accept(from, (int) Math.min(size, total - from));
    }
  }
}
