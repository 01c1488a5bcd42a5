package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Outlet;
import dev.bitsieve.engine.hash.batch.Payoff;
import dev.bitsieve.engine.hash.batch.Side;
import java.util.function.Consumer;

/// Drops the repeats of lines that one thread has lately seen, while they are common, so that a hot
/// line takes neither memory nor scratch. A thread's first copy of a line has its lowest row.
final class RecentLines {
  private final Side side;
  private final long bytes;
  private final LineHasher hasher;
  private final Outlet outlet;
  private final LineTable table;
  private final Payoff payoff = new Payoff(0.2, this::forget);
  private final Consumer<LineBatch> step;

  RecentLines(Side side, long bytes, LineHasher hasher, Outlet outlet) {
    this.side = side;
    this.bytes = bytes;
    this.hasher = hasher;
    this.outlet = outlet;
    table = new LineTable(side.payload());
    step = lines -> table.dropRepeats(lines, side);
    forget();
  }

  void dropRepeats(LineBatch lines) {
    if (!side.asks() && outlet.mindsRepeats()) {
      payoff.run(lines, step);
    }
  }

  private void forget() {
    sendCounts();
    table.reset(bytes / 32, bytes / 2, bytes, 0);
  }

  /// Where lines are counted, one more copy of each stands for all that were dropped.
  void sendCounts() {
    if (!side.payload().hasCount()) {
      return;
    }
    var one = new LineBatch();
    table.forEach((_, text, start, length) -> {
      one.holdOnly(text, start, length, side.payload(), hasher);
      if (--one.counts[0] > 0) {
        outlet.addAll(one);
      }
    });
  }
}
