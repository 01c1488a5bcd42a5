package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.input.block.LineBlock;

/// Where one thread's [Router] sends the lines that it does not drop.
public interface Outlet {
  Outlet NOWHERE =
      new Outlet() {
        @Override
        public void addAll(LineBatch batch) {}

        @Override
        public boolean mindsRepeats() {
          return false;
        }
      };

  void addAll(LineBatch batch);

  /// Whether a repeat costs it more than dropping that would.
  default boolean mindsRepeats() {
    return true;
  }

  /// Runs after the last lines of each block.
  default void endBlock(LineBlock block) {}

  default void finish() {}

  /// The memory of its buffers.
  default long bytes() {
    return 0;
  }
}
