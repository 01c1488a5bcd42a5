package dev.bitsieve.support;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// Lets workers prepare numbered pieces at the same time, and writes the pieces in order.
public final class OrderedOutput {
  private final OutputStream out;
  private final Turns turns = new Turns();

  public OrderedOutput(OutputStream out) {
    this.out = out;
  }

  /// Waits for the pieces before this one. Every number from 0 up must be written, even if empty.
  public void write(long piece, byte[] bytes, int length) {
    turns.await(piece);
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    turns.pass();
  }
}
