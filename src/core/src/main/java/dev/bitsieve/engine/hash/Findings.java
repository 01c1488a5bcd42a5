package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.engine.hash.result.CountedKeys;
import dev.bitsieve.input.block.LineBlock;
import java.util.Arrays;

/// Takes what one thread finds: the keys that the operation keeps, or the rows that match.
interface Findings extends LineTable.KeySink {
  /// A row of the side that asks, whose key matched.
  default void row(long row) {}

  /// A row of the first side that has no key, if rows are numbered.
  default void rowWithoutKey(long row) {}

  /// All rows of `block` that match have been given, if they are looked up as they are read.
  default void endBlock(LineBlock block) {}

  void finish();

  /// Passes on the keys that appear at least `leastCount` times, where they are counted.
  static Findings ofKeys(Payload payload, long leastCount, CountedKeys keys) {
    return new Findings() {
      @Override
      public void key(int state, byte[] bytes, int start, int length) {
        long times = payload.hasCount() ? payload.count(bytes, start + length) : 1;
        if (times >= leastCount) {
          keys.accept(bytes, start, length, times);
        }
      }

      @Override
      public void finish() {
        keys.finish();
      }
    };
  }

  /// Adds to `total` the number of keys in each state.
  static Findings countingStates(long[] total) {
    return new Findings() {
      private final long[] own = new long[total.length];

      @Override
      public void key(int state, byte[] bytes, int start, int length) {
        own[state]++;
      }

      @Override
      public void finish() {
        synchronized (total) {
          Arrays.setAll(total, state -> total[state] + own[state]);
        }
      }
    };
  }
}
