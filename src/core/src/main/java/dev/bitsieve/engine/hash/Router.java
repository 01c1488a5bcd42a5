package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Outlet;
import dev.bitsieve.engine.hash.batch.Screen;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import java.util.Optional;
import java.util.function.Consumer;

/// One thread's path from the inputs of a side to its shards or tables. It drops what cannot matter
/// on the way: lines of other passes, lines that a screen rules out, and lines that it has just
/// seen.
final class Router {
  private final LineBatch batch = new LineBatch();
  private final Side side;
  private final LineHasher hasher;
  private final KeyRange range;
  private final Screen.Step screening;
  private final RecentLines recent;
  private final Outlet outlet;
  private final Consumer<LineBlock> keyCheck;
  private final Optional<Findings> numbering;

  Router(Run run, Side side, KeyRange range, Screen.Step screening, Outlet outlet) {
    this.side = side;
    hasher = run.hasher(0);
    this.range = range;
    this.screening = screening;
    this.outlet = outlet;
    keyCheck = run.keyCheck();
    numbering = side.isNumbered() ? Optional.of(run.findings().get()) : Optional.empty();
    recent = new RecentLines(side, run.budget().recentLinesBytes(), hasher, outlet);
  }

  /// Runs after the last input.
  void finish() {
    screening.finish();
    recent.sendCounts();
    outlet.finish();
    numbering.ifPresent(Findings::finish);
  }

  /// Its share of one input.
  final class Leg implements Lines.Sink {
    /// The sum of the hashes of all lines that it was given.
    long checksum;

    long lines;

    /// Their bytes, with one for each line's end.
    long textBytes;

    /// The rows of the input up to the end of its last block, if they are numbered.
    long rows;

    long screenedOut;

    /// The lines that it gave to the outlet.
    long passedOn;

    private final long firstRow;
    private final Consumer<Router> release;
    private final Consumer<LineBatch> route = this::route;

    /// @param firstRow the number of the input's first row
    Leg(long firstRow, Consumer<Router> release) {
      this.firstRow = firstRow;
      this.release = release;
    }

    @Override
    public void accept(LineBlock block) {
      lines += block.count();
      textBytes += block.textBytes();
      if (numbering.isPresent()) {
        keyCheck.accept(block);
        batch.firstRow = firstRow + block.firstRow();
        rows = block.firstRow() + block.rows().count();
        reportRowsWithoutKeys(block, numbering.get());
      }
      batch.forEachIn(block, side.payload(), hasher, route);
      outlet.endBlock(block);
    }

    private void reportRowsWithoutKeys(LineBlock block, Findings findings) {
      int count = block.rows().count();
      for (int row = 0, key = 0; block.count() < count && row < count; row++) {
        if (key < block.count() && block.rowOf(key) == row) {
          key++;
        } else {
          findings.rowWithoutKey(batch.firstRow + row);
        }
      }
    }

    private void route(LineBatch some) {
      checksum += some.sumOfHashes();
      some.retainIn(range);
      int offered = some.count;
      screening.accept(some);
      screenedOut += offered - some.count;
      recent.dropRepeats(some);
      passedOn += some.count;
      outlet.addAll(some);
    }

    @Override
    public void finish() {
      release.accept(Router.this);
    }
  }
}
