package dev.bitsieve.engine.hash;

import dev.bitsieve.job.SpillFile;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Build sides that fit in memory, as one table for each shard.
final class ResidentTables {
  private final Run run;
  private final Join join;
  private final ShardSet build;
  private final List<LineTable> tables;
  private final Screen screen;

  ResidentTables(Run run, Join join, ShardSet build) {
    this.run = run;
    this.join = join;
    this.build = build;
    tables = Stream.generate(() -> new LineTable(join.payload())).limit(build.count()).toList();
    long lines = build.lines();
    boolean pays = run.sizes().of(join.probe()).map(size -> size.lines() > 2 * lines).orElse(true);
    screen = new Screen(pays ? Screen.bitsFor(lines, run.budget().filterBytes(true)) : 0);
  }

  /// Holds the build side's hashes once loaded, if there are enough probe lines for that to pay.
  Screen screen() {
    return screen;
  }

  long bytes() {
    return tables.stream().mapToLong(LineTable::bytes).sum();
  }

  /// Turns frames into tables, freeing each frame as it goes.
  void load() {
    double roominess =
        Math.max(
            1, (double) run.budget().residentBytes(0) / (double) Math.max(1, build.tableBytes()));
    run.shareOut(
        tables.size(),
        shards -> {
          var batch = new LineBatch();
          shards.forEach((shard, _) -> load((int) shard, roominess, batch));
        });
  }

  private void load(int number, double roominess, LineBatch batch) {
    var shard = build.get(number);
    var table = tables.get(number);
    long least = shard.tableBytes();
    table.reset(
        shard.lines(), shard.bytes(), Math.max(least + 1, (long) (roominess * (double) least)), 0);
    for (var part : shard.parts()) {
      Consumer<LineBatch> add =
          lines -> {
            table.addAll(lines, part.side);
            if (lines.count > 0) {
              throw new IllegalStateException("A table that was sized for its shard is full");
            }
          };
      batch.consume(part, new SpillFile.Buffer(), run.hasher(0), screen.recording().andThen(add));
    }
  }

  /// Probing a frame at a time keeps to one table, which then stays in the cache.
  Sharder.FrameSink newProber(Side side) {
    return new Sharder.FrameSink() {
      private final LineBatch batch = new LineBatch();
      private final LineHasher hasher = run.hasher(0);
      private final Findings findings = run.findings().get();

      @Override
      public void accept(int shard, byte[] frame, int from, int to, int count) {
        var table = tables.get(shard);
        batch.forEachIn(frame, from, to, side.payload(), hasher, lines -> probe(table, lines));
      }

      // Threads that only set the same bit need no lock.
      private void probe(LineTable table, LineBatch lines) {
        if (side.asks() || side.payload().bytes() == 0) {
          table.probeAll(lines, side, join, findings);
        } else {
          synchronized (table) {
            table.probeAll(lines, side, join, findings);
          }
        }
      }

      @Override
      public void finish() {
        findings.finish();
      }
    };
  }

  void giveResult() {
    run.shareOut(
        tables.size(),
        shards -> {
          var findings = run.findings().get();
          shards.forEach((shard, _) -> tables.get((int) shard).forEachKept(join, findings));
          findings.finish();
        });
  }
}
