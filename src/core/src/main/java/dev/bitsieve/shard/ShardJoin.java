package dev.bitsieve.shard;

import dev.bitsieve.job.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One thread's joining of shards on disk.
///
/// A table takes as many different lines of a shard as fit, and settles those. The others, and the
/// probe lines that match none, are sharded again with a new seed. Each round settles at least one
/// line, so it ends even if every hash collides, and repeats take no room, so a hot line is
/// harmless.
final class ShardJoin {
  private record Task(Shard build, Shard probe, int level) {}

  private final Run run;
  private final ResultWriter.Part result;
  private final LineTable table = new LineTable();
  private final LineBatch batch = new LineBatch();
  private final SpillFile.Buffer buffer = new SpillFile.Buffer();
  private final Deque<Task> tasks = new ArrayDeque<>();

  ShardJoin(Run run) {
    this.run = run;
    result = run.newResultPart();
  }

  void join(Shard build, Shard probe) {
    tasks.push(new Task(build, probe, 1));
    while (!tasks.isEmpty()) {
      join(tasks.pop());
    }
  }

  void finish() {
    result.finish();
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
    table.reset(build.lines(), build.bytes(), budget.tableBytes(), budget.limits().maxLineBytes());
    run.tally().hold(table.bytes() - before);

    int shards = budget.shardsFor(LineTable.bytesFor(build.lines(), build.bytes()));
    var buildLeft =
        drain(
            build,
            task.level,
            shards,
            lines -> table.addAll(lines, run.operation().marksRepeats()));
    var probeLeft =
        drain(task.probe, task.level, shards, lines -> table.markAll(lines, buildLeft != null));
    table.forEachKept(run.operation(), result);
    for (int shard = 0; buildLeft != null && shard < shards; shard++) {
      var probe = probeLeft == null ? new Shard(run.scratch()) : probeLeft.get(shard);
      tasks.push(new Task(buildLeft.get(shard), probe, task.level + 1));
    }
  }

  /// Gives `step` all lines of `shard`, and shards the lines that it leaves, if there are any.
  private @Nullable ShardedSide drain(
      Shard shard, int level, int shards, Consumer<LineBatch> step) {
    var overflow = new Overflow(shards);
    var hasher = run.hasher(level);
    var stepAndSpill = step.andThen(overflow);
    shard.consume(buffer, (frame, end) -> batch.forEachIn(frame, end, hasher, stepAndSpill));
    return overflow.finish();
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
          sharder = new Sharder(shards, run.budget().frameBytes(shards), side);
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
