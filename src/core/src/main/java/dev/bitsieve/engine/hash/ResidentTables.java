package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.Outlet;
import dev.bitsieve.engine.hash.batch.Screen;
import dev.bitsieve.engine.hash.batch.Sharder;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.support.SpillFile;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Build sides that fit in memory, as one table for each shard.
final class ResidentTables {
  /// Tables up to this size stay in the cache.
  private static final long CACHED_BYTES = 1 << 20;

  // The bytes of further slots for each line. They pay well in the cache, and little beyond it.
  private static final int ROOMY_BYTES = 26;
  private static final int SPARE_BYTES = 4;

  private final boolean isCached;
  private final Run run;
  private final Join join;
  private final ShardSet build;
  private final LineTable[] tables;
  private final Screen screen;

  ResidentTables(Run run, Join join, ShardSet build) {
    this.run = run;
    this.join = join;
    this.build = build;
    tables =
        Stream.generate(() -> new LineTable(join.payload()))
            .limit(build.count())
            .toArray(LineTable[]::new);
    isCached = build.tableBytes() <= CACHED_BYTES;
    long lines = build.lines();
    boolean pays = run.sizes().of(join.probe()).map(size -> size.lines() > 2 * lines).orElse(true);
    screen =
        new Screen(
            pays ? Screen.bitsFor(lines, run.budget().filterBytes(true)) : 0,
            run.budget().threads());
  }

  /// Holds the build side's hashes once loaded, if there are enough probe lines for that to pay.
  Screen screen() {
    return screen;
  }

  long bytes() {
    return Stream.of(tables).mapToLong(LineTable::bytes).sum();
  }

  /// Turns frames into tables, freeing each frame as it goes.
  void load() {
    long spare = Math.max(0, run.budget().residentBytes(0) - build.tableBytes());
    double sparePerLine =
        Math.min(
            (double) spare / (double) Math.max(1, build.lines()),
            isCached ? ROOMY_BYTES : SPARE_BYTES);
    run.shareOut(
        tables.length,
        shards -> {
          var batch = new LineBatch();
          var recording = screen.recording();
          shards.forEach((shard, _) -> load((int) shard, sparePerLine, batch, recording));
          recording.finish();
        });
  }

  private void load(int number, double sparePerLine, LineBatch batch, Screen.Step recording) {
    var shard = build.get(number);
    var table = tables[number];
    long least = shard.tableBytes();
    table.reset(
        shard.lines(),
        shard.bytes(),
        least + 1 + (long) (sparePerLine * (double) shard.lines()),
        0);
    for (var part : shard.parts()) {
      Consumer<LineBatch> add =
          lines -> {
            table.addAll(lines, part.side);
            if (lines.count > 0) {
              throw new IllegalStateException("A table that was sized for its shard is full");
            }
          };
      batch.consume(part, new SpillFile.Buffer(), run.hasher(0), recording.andThen(add));
    }
  }

  /// One thread's way to look up the lines of a probe side.
  Outlet newProber(Side side, Findings findings) {
    return new Prober(side, findings);
  }

  private final class Prober implements Outlet {
    private final Side side;
    private final Findings findings;
    private final int matchingState = join.matchingState();
    private final int[] shards = new int[LineBatch.CAPACITY];

    Prober(Side side, Findings findings) {
      this.side = side;
      this.findings = findings;
    }

    @Override
    public void addAll(LineBatch batch) {
      for (int i = 0; i < batch.count; i++) {
        shards[i] = Sharder.shardOf(batch.hashes[i], tables.length);
      }
      if (!isCached) {
        batch.readAhead = (long) readSlots(batch) + readMatches(batch);
      }
      if (side.asks()) {
        askAll(batch);
      } else if (side.payload().bytes() == 0) {
        markAll(batch);
      } else {
        mergeAll(batch);
      }
    }

    /// Only payloads are merged under a lock.
    @Override
    public boolean mindsRepeats() {
      return side.payload().bytes() > 0;
    }

    // These two loops have no branch, so that their cache misses overlap.
    private int readSlots(LineBatch batch) {
      int sum = 0;
      for (int i = 0; i < batch.count; i++) {
        sum += tables[shards[i]].firstEntry(batch.hashes[i]);
      }
      return sum;
    }

    private int readMatches(LineBatch batch) {
      int sum = 0;
      for (int i = 0; i < batch.count; i++) {
        sum += tables[shards[i]].touchMatch(batch.hashes[i]);
      }
      return sum;
    }

    private void askAll(LineBatch batch) {
      for (int i = 0; i < batch.count; i++) {
        tables[shards[i]].ask(batch, i, matchingState, findings);
      }
    }

    /// Threads that all set the same bit need no lock.
    private void markAll(LineBatch batch) {
      for (int i = 0; i < batch.count; i++) {
        tables[shards[i]].mark(batch, i, side.again());
      }
    }

    private void mergeAll(LineBatch batch) {
      for (int i = 0; i < batch.count; i++) {
        synchronized (tables[shards[i]]) {
          tables[shards[i]].mark(batch, i, side.again());
        }
      }
    }

    @Override
    public void endBlock(LineBlock block) {
      findings.endBlock(block);
    }

    @Override
    public void finish() {
      findings.finish();
    }
  }

  void giveResult() {
    run.shareOut(
        tables.length,
        shards -> {
          var findings = run.findings().get();
          shards.forEach((shard, _) -> tables[(int) shard].forEachKept(join, findings));
          findings.finish();
        });
  }
}
