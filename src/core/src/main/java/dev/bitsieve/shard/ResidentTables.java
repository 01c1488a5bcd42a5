package dev.bitsieve.shard;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.SpillFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A build side that fits in memory, as one table for each shard.
final class ResidentTables {
  private final Run run;
  private final ShardedSide build;
  private final List<LineTable> tables;
  private final @Nullable Screen filter;

  ResidentTables(Run run, ShardedSide build, Optional<Lines.Size> probeSize) {
    this.run = run;
    this.build = build;
    tables = Stream.generate(LineTable::new).limit(build.count()).toList();
    long lines = build.lines();
    long bits = Screen.bitsFor(lines, run.budget().filterBytes(true));
    boolean pays = bits > 0 && probeSize.map(size -> size.lines() > 2 * lines).orElse(true);
    filter = pays ? new Screen(bits) : null;
  }

  /// Holds the build side's hashes once loaded, if there are enough probe lines for that to pay.
  @Nullable Screen filter() {
    return filter;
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
    Consumer<LineBatch> add =
        lines -> {
          if (filter != null) {
            filter.addAll(lines);
          }
          table.addAll(lines, run.operation().marksRepeats());
          if (lines.count > 0) {
            throw new IllegalStateException("A table that was sized for its shard is full");
          }
        };
    batch.consume(shard, new SpillFile.Buffer(), run.hasher(0), add);
  }

  /// Probing a frame at a time keeps to one table, which then stays in the cache.
  Sharder.FrameSink newProber() {
    var batch = new LineBatch();
    var hasher = run.hasher(0);
    return (shard, frame, from, to, _) ->
        batch.forEachIn(frame, from, to, hasher, lines -> tables.get(shard).markAll(lines, false));
  }

  void writeResult() {
    run.shareOut(
        tables.size(),
        shards -> {
          var result = run.newResultPart();
          shards.forEach(
              (shard, _) -> tables.get((int) shard).forEachKept(run.operation(), result));
          result.finish();
        });
  }
}
