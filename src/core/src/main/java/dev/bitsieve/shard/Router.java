package dev.bitsieve.shard;

import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One thread's path from an input to its shards. It drops what cannot matter on the way: lines of
/// other passes, lines that the build side certainly lacks, and lines that it has just seen.
final class Router implements Lines.Sink {
  private final LineBatch batch = new LineBatch();
  private final LineTable recent = new LineTable();
  private final LineHasher hasher;
  private final HashRange range;
  private final @Nullable Sharder sharder;
  private final LongAdder checksum;
  private final Payoff repeatsPayoff;
  private final Consumer<LineBatch> dropRepeats;
  private final Consumer<LineBatch> route = this::route;
  private Consumer<LineBatch> filterStep = _ -> {};

  Router(Run run, HashRange range, @Nullable Sharder sharder, LongAdder checksum) {
    hasher = run.hasher(0);
    this.range = range;
    this.sharder = sharder;
    this.checksum = checksum;
    long bytes = run.budget().recentLinesBytes();
    Runnable forget = () -> recent.reset(bytes / 48, bytes / 2, bytes, 0);
    forget.run();
    repeatsPayoff = new Payoff(0.2, forget);
    int copies = run.operation().marksRepeats() ? 2 : 1;
    dropRepeats = lines -> recent.dropRepeats(lines, copies);
  }

  /// Adds every line that is routed to `screen`.
  void record(Screen screen) {
    filterStep = screen::addAll;
  }

  /// Drops the lines that `screen` lacks.
  void screen(Screen screen) {
    var payoff = new Payoff(0.4, () -> {});
    Consumer<LineBatch> step = screen::retainIn;
    filterStep = lines -> payoff.run(lines, step);
  }

  @Override
  public void accept(LineBlock block) {
    batch.forEachIn(block, hasher, route);
  }

  private void route(LineBatch lines) {
    checksum.add(lines.sumOfHashes());
    range.retainIn(lines);
    filterStep.accept(lines);
    if (sharder != null) {
      repeatsPayoff.run(lines, dropRepeats);
      sharder.addAll(lines);
    }
  }

  @Override
  public void finish() {
    if (sharder != null) {
      sharder.finish();
    }
  }
}
