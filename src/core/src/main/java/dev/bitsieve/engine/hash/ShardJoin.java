package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.Part;
import dev.bitsieve.engine.hash.batch.Sharder;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.support.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One thread's joining of shard with shard.
///
/// A shard whose table would outgrow the cache is first cut into pieces, in memory.
///
/// A table takes as many different lines of a shard as fit, and settles those. The others, and the
/// probe lines that match none, are sharded again with a new seed. Each round settles at least one
/// line, so it ends even if every hash collides, and repeats take no room, so a hot line is
/// harmless.
final class ShardJoin {
  /// @param level how often its lines have gone to disk
  /// @param seed of a hash that they have not been sharded by
  private record Task(Shard build, Shard probe, int level, int seed) {}

  private final Run run;
  private final Join join;
  private final long tableBytes;
  private final Findings findings;
  private final LineTable table;
  private final LineBatch batch = new LineBatch();
  private final SpillFile.Buffer buffer = new SpillFile.Buffer();
  private final Deque<Task> tasks = new ArrayDeque<>();
  private final Cutter buildCutter = new Cutter();
  private final Cutter probeCutter = new Cutter();

  ShardJoin(Run run, Join join, long tableBytes) {
    this.run = run;
    this.join = join;
    this.tableBytes = tableBytes;
    table = new LineTable(join.payload());
    findings = run.findings().get();
  }

  void joinInMemory(Shard build, Shard probe) {
    tasks.push(new Task(build, probe, 0, 1));
    finishTasks();
  }

  void joinFromDisk(Shard build, Shard probe) {
    int pieces = run.budget().piecesFor(build.lines(), build.bytes(), probe.bytes());
    if (pieces == 1) {
      tasks.push(new Task(build, probe, 1, 1));
    } else {
      pushAll(buildCutter.cut(build, pieces), probeCutter.cut(probe, pieces), 1, 2);
    }
    finishTasks();
  }

  void finish() {
    findings.finish();
  }

  private void pushAll(ShardSet build, ShardSet probe, int level, int seed) {
    for (int shard = 0; shard < build.count(); shard++) {
      tasks.push(new Task(build.get(shard), probe.get(shard), level, seed));
    }
  }

  private void finishTasks() {
    while (!tasks.isEmpty()) {
      join(tasks.pop());
    }
  }

  private void join(Task task) {
    var build = task.build;
    if (build.lines() == 0) {
      task.probe.discard();
      return;
    }
    var budget = run.budget();
    run.tally().reachLevel(task.level);
    long before = table.bytes();
    table.reset(build.lines(), build.bytes(), tableBytes, budget.limits().maxLineBytes());
    run.tally().hold(table.bytes() - before);
    int shards = budget.shardsToFit(build.tableBytes());
    var buildLeft = new Leftovers(build, shards);
    buildLeft.drain(task.seed, table::addAll);
    var probeLeft = new Leftovers(task.probe, shards);
    probeLeft.drain(
        task.seed,
        (lines, side) -> {
          table.probeAll(lines, side, join, findings);
          lines.count = buildLeft.isEmpty() ? 0 : lines.count;
        });
    table.forEachKept(join, findings);
    if (!buildLeft.isEmpty()) {
      pushAll(buildLeft.shards(), probeLeft.shards(), task.level + 1, task.seed + 1);
    }
  }

  /// Cuts each shard into pieces, which stay in its array until they are joined.
  private final class Cutter {
    private byte[] room = new byte[0];

    ShardSet cut(Shard shard, int pieces) {
      long wanted = shard.parts().stream().mapToLong(part -> roomFor(part, pieces)).sum();
      if (room.length < wanted) {
        run.tally().hold(wanted + wanted / 32 - room.length);
        room = new byte[0];
        room = new byte[(int) (wanted + wanted / 32)]; // so that the next shard fits too
      }
      var cut = new ShardSet(shard.sides(), pieces, run.scratch(), ShardSet.Allowance.ANY);
      for (int i = 0, start = 0; i < shard.parts().size(); i++) {
        int place = i;
        var part = shard.parts().get(place);
        int end = start + (int) roomFor(part, pieces);
        var sharder = new Sharder(pieces, room, start, end, cut.sink(place));
        batch.consume(part, buffer, run.hasher(1), sharder::addAll);
        sharder.finishInto((piece, bytes, from, to, lines) ->
            cut.get(piece).parts().get(place).hold(bytes, from, to, lines));
        start = end;
      }
      return cut;
    }

    /// Pieces differ a little in size.
    private static long roomFor(Part part, int pieces) {
      return part.bytes() + part.bytes() / 12 + 64L * pieces;
    }
  }

  /// The lines of a shard that a table did not settle. It makes its shards and buffers only when
  /// the first comes, which is rare.
  private final class Leftovers {
    private final Shard source;
    private final int count;
    private @Nullable ShardSet shards;
    private @Nullable Sharder sharder;

    Leftovers(Shard source, int count) {
      this.source = source;
      this.count = count;
    }

    boolean isEmpty() {
      return shards == null;
    }

    ShardSet shards() {
      if (shards == null) {
        shards = new ShardSet(source.sides(), count, run.scratch(), ShardSet.Allowance.NONE);
      }
      return shards;
    }

    /// Gives `step` all lines of the shard, side by side, and shards the lines that it leaves.
    void drain(int seed, BiConsumer<LineBatch, Side> step) {
      for (int i = 0; i < source.parts().size(); i++) {
        int place = i;
        var part = source.parts().get(place);
        Consumer<LineBatch> settle =
            lines -> {
              step.accept(lines, part.side);
              if (lines.count > 0) {
                sharder(place).addAll(lines);
              }
            };
        batch.consume(part, buffer, run.hasher(seed), settle);
        if (sharder != null) {
          sharder.finish();
          run.tally().hold(sharder.bytes());
          run.tally().hold(-sharder.bytes());
          sharder = null;
        }
      }
    }

    private Sharder sharder(int place) {
      if (sharder == null) {
        var buffers = run.budget().newBuffers(count, false);
        sharder = new Sharder(count, buffers, shards().sink(place));
      }
      return sharder;
    }
  }
}
