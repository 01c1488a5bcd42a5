package dev.bitsieve.job;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// Lets workers prepare numbered pieces at the same time, and writes the pieces in order.
public final class OrderedOutput {
  private final OutputStream out;
  private long next;

  public OrderedOutput(OutputStream out) {
    this.out = out;
  }

  /// Waits for the pieces before this one. Every number from 0 up must be written, even if empty.
  public synchronized void write(long piece, byte[] bytes, int length) {
    try {
      while (piece != next) {
        wait();
      }
      out.write(bytes, 0, length);
    } catch (InterruptedException _) {
      throw new JobStoppedException();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    next++;
    notifyAll();
  }
}
