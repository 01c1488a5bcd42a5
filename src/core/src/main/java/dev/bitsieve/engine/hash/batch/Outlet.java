package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.input.block.LineBlock;

/// Where one thread's [Router] sends the lines that it does not drop.
public interface Outlet {
  void addAll(LineBatch batch);

  /// Runs after the last lines of each block.
  default void endBlock(LineBlock block) {}

  default void finish() {}

  /// The memory of its buffers.
  default long bytes() {
    return 0;
  }
}
