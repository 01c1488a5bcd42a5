package dev.bitsieve.shard;

import dev.bitsieve.job.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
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
  private final long tableBytes;
  private final ResultWriter.Part result;
  private final LineTable table = new LineTable();
  private final LineBatch batch = new LineBatch();
  private final SpillFile.Buffer buffer = new SpillFile.Buffer();
  private final Deque<Task> tasks = new ArrayDeque<>();
  private final Cutter buildCutter = new Cutter();
  private final Cutter probeCutter = new Cutter();

  ShardJoin(Run run, long tableBytes) {
    this.run = run;
    this.tableBytes = tableBytes;
    result = run.newResultPart();
  }

  void joinInMemory(Shard build, Shard probe) {
    tasks.push(new Task(build, probe, 0, 1));
    finishTasks();
  }

  void joinFromDisk(Shard build, Shard probe) {
    int pieces = run.budget().piecesFor(build.lines(), Math.max(build.bytes(), probe.bytes()));
    if (pieces == 1) {
      tasks.push(new Task(build, probe, 1, 1));
    } else {
      pushAll(buildCutter.cut(build, pieces), probeCutter.cut(probe, pieces), 1, 2);
    }
    finishTasks();
  }

  void finish() {
    result.finish();
  }

  private void pushAll(ShardedSide build, @Nullable ShardedSide probe, int level, int seed) {
    for (int shard = 0; shard < build.count(); shard++) {
      var partner = probe == null ? new Shard(run.scratch()) : probe.get(shard);
      tasks.push(new Task(build.get(shard), partner, level, seed));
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
    boolean marksRepeats = run.operation().marksRepeats();
    var buildLeft = drain(build, task.seed, shards, lines -> table.addAll(lines, marksRepeats));
    var probeLeft =
        drain(task.probe, task.seed, shards, lines -> table.markAll(lines, buildLeft != null));
    table.forEachKept(run.operation(), result);
    if (buildLeft != null) {
      pushAll(buildLeft, probeLeft, task.level + 1, task.seed + 1);
    }
  }

  /// Gives `step` all lines of `shard`, and shards the lines that it leaves, if there are any.
  private @Nullable ShardedSide drain(Shard shard, int seed, int shards, Consumer<LineBatch> step) {
    var overflow = new Overflow(shards);
    batch.consume(shard, buffer, run.hasher(seed), step.andThen(overflow));
    return overflow.finish();
  }

  /// Cuts one side of each shard into pieces, which stay in its array until they are joined.
  private final class Cutter {
    private byte[] room = new byte[0];

    ShardedSide cut(Shard shard, int pieces) {
      long wanted = Budget.roomToCut(shard.bytes()) + 64L * pieces;
      if (room.length < wanted) {
        run.tally().hold(wanted + wanted / 32 - room.length);
        room = new byte[0];
        room = new byte[(int) (wanted + wanted / 32)]; // so that the next shard fits too
      }
      var side = new ShardedSide(pieces, run.scratch(), Long.MAX_VALUE);
      var sharder = new Sharder(pieces, room, side);
      batch.consume(shard, buffer, run.hasher(1), sharder::addAll);
      sharder.finishInto(
          (piece, bytes, from, to, lines) -> side.get(piece).hold(bytes, from, to, lines));
      return side;
    }
  }

  /// Makes its buffers only when the first line comes, which is rare.
  private final class Overflow implements Consumer<LineBatch> {
    private final int shards;
    private @Nullable ShardedSide side;
    private @Nullable Sharder sharder;

    Overflow(int shards) {
      this.shards = shards;
    }

    @Override
    public void accept(LineBatch lines) {
      if (lines.count > 0) {
        if (sharder == null) {
          side = new ShardedSide(shards, run.scratch(), 0);
          sharder =
              new Sharder(shards, run.budget().newBuffers(shards, Budget.DISK_FRAME_BYTES), side);
        }
        sharder.addAll(lines);
      }
    }

    @Nullable ShardedSide finish() {
      if (sharder != null) {
        sharder.finish();
        run.tally().hold(sharder.bytes());
        run.tally().hold(-sharder.bytes());
      }
      return side;
    }
  }
}
