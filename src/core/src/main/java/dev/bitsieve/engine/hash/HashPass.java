package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.Passes.Pass;
import dev.bitsieve.engine.hash.ShardSet.Allowance;
import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.Outlet;
import dev.bitsieve.engine.hash.batch.Part;
import dev.bitsieve.engine.hash.batch.Screen;
import dev.bitsieve.engine.hash.batch.Sharder;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Pieces;
import dev.bitsieve.support.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/// One pass over the inputs, which settles the lines of one range of hashes.
///
/// The build sides are sharded first. Mostly the probe sides are sharded too, in memory or on disk,
/// and shard is joined with shard. But if only the build sides fit in memory, or are far the
/// smaller, they become tables, and the probe sides are streamed past them.
final class HashPass {
  private final Run run;
  private final Join join;
  private final Pass pass;
  private final InputRouting routing;
  private final List<ShardSet> made = new ArrayList<>();

  private HashPass(Run run, Join join, Pass pass) {
    this.run = run;
    this.join = join;
    this.pass = pass;
    routing = new InputRouting(run, pass);
  }

  /// Does all that comes before the first line of the result, and returns the rest. If scratch runs
  /// out, it leaves nothing there.
  static Runnable read(Run run, Join join, Pass pass) {
    boolean screensFirst = pass.plan().screensFirst();
    var reading = new HashPass(run, screensFirst ? join.pastScreen(run.sizes()) : join, pass);
    try {
      return screensFirst ? reading.screenByOtherSide(join.screener()) : reading.screenByBuild();
    } catch (ScratchSpace.Full e) {
      reading.made.forEach(ShardSet::discard);
      throw e;
    }
  }

  /// The keys of the build sides screen those of the probe sides, if the plan has a filter.
  private Runnable screenByBuild() {
    var screen = newScreen(pass.plan().filterBits());
    boolean mayFit = pass.plan().inMemory() || run.sizes().of(join.build()).isEmpty();
    long allowance = mayFit ? run.budget().residentBytes(screen.bytes()) : 0;
    return probe(
        shard(join.build(), new Allowance(allowance, true), screen::recording, screen.bytes()),
        screen);
  }

  /// The keys of `screener` screen those of the build side, and what is left may fit in memory.
  private Runnable screenByOtherSide(Side screener) {
    var screened = shardPastScreen(screener);
    var build = screened.build;

    boolean fewPassed = !join.asks() && 2.0 * (double) build.lines() < linesInPass(join.probe());
    // Any number of repeats may pass a second screen, so those are better streamed past tables.
    boolean streams = screened.screenerRepeats && build.isInMemory();
    return probe(build, fewPassed && !streams ? screenOf(build) : Screen.NONE);
  }

  private record Screened(ShardSet build, boolean screenerRepeats) {}

  /// The few lines that passed the first screen make a second, for the sides that are still to
  /// come.
  private Screen screenOf(ShardSet build) {
    if (!build.isInMemory()) {
      build.moveToDisk();
    }
    var screen =
        newScreen(Screen.bitsFor(build.lines(), run.budget().filterBytes(build.isInMemory())));
    Consumer<Pieces> worker =
        shards -> {
          var batch = new LineBatch();
          var buffer = new SpillFile.Buffer();
          var recording = screen.recording();
          Consumer<Part> add = part -> batch.read(part, buffer, run.hasher(0), recording);
          shards.forEach((shard, _) -> build.get((int) shard).parts().forEach(add));
          recording.finish();
        };
    run.tally().time("screen", () -> run.shareOut(build.count(), worker));
    return screen;
  }

  private Screened shardPastScreen(Side screener) {
    var screen = newScreen(pass.plan().filterBits());
    run.tally().time("screen", () -> routing.record(screener, screen));
    long allowance = run.budget().quickResidentBytes(screen.bytes());
    double recorded = linesInPass(List.of(screener));
    return new Screened(
        shard(join.build(), new Allowance(allowance, true), screen::screening, screen.bytes()),
        recorded > 1.5 * screen.differentLines());
  }

  private double linesInPass(List<Side> sides) {
    return pass.range().share() * (double) run.sizes().of(sides).orElseThrow().lines();
  }

  private Screen newScreen(long bits) {
    return new Screen(bits, run.budget().threads());
  }

  private Runnable probe(ShardSet build, Screen screen) {
    long room = 0;
    if (build.isInMemory()) {
      room =
          run.budget().roomBesideJoins(build.largestTableBytes())
              - build.peakHeldBytes()
              - screen.bytes();
      if (join.streamsProbe(build.bytes(), expectedProbeBytes(build, screen), room)) {
        return () -> streamPast(build);
      }
    } else {
      build.moveToDisk();
    }
    var probe =
        shard(
            join.probe(),
            new Allowance(room, false),
            screen::screening,
            screen.bytes() + build.peakHeldBytes());
    if (build.isInMemory() && probe.isInMemory()) {
      return () -> joinInMemory(build, probe);
    }
    build.moveToDisk();
    probe.moveToDisk();
    return () -> joinFromDisk(build, probe);
  }

  /// About as many lines pass a second screen as it was made of.
  private long expectedProbeBytes(ShardSet build, Screen screen) {
    return pass.plan().screensFirst() && screen.bytes() > 0
        ? build.bytes() * join.probe().size()
        : (long) (1.02 * pass.range().share() * (double) run.sizes().bytes(join.probe()));
  }

  private ShardSet shard(
      List<Side> sides, Allowance allowance, Supplier<Screen.Step> screening, long bytesBeside) {
    var shards = new ShardSet(sides, pass.plan().shards(), run.scratch(), allowance);
    made.add(shards);
    for (int i = 0; i < sides.size(); i++) {
      var side = sides.get(i);
      var sink = shards.sink(i);
      Supplier<Outlet> sharders =
          () ->
              new Sharder(
                  shards.count(),
                  run.budget().newBuffers(shards.count(), pass.plan().inMemory()),
                  sink);
      run.tally()
          .time(
              "shard",
              () ->
                  hold(
                      routing.read(side, screening, sharders)
                          + bytesBeside
                          + shards.peakHeldBytes()));
    }
    return shards;
  }

  private void streamPast(ShardSet build) {
    countShards(build);
    var tables = new ResidentTables(run, join, build);
    run.tally().time("join", tables::load);
    hold(tables.bytes() + tables.screen().bytes());
    for (var side : join.probe()) {
      run.tally().time("probe", () -> stream(side, tables));
    }
    routing.reportFlow(0);
    run.job().retitle("Writing the result" + pass.label());
    run.tally().time("join", tables::giveResult);
  }

  /// If this is the only pass, a row is settled as soon as its key is looked up.
  private void stream(Side side, ResidentTables tables) {
    var screen = tables.screen();
    if (side.asks() && pass.range().share() == 1) {
      routing.read(
          side,
          Lines::withRows,
          screen::screening,
          () -> tables.newProber(side, run.copiers().get()));
    } else {
      routing.read(side, screen::screening, () -> tables.newProber(side, run.findings().get()));
    }
  }

  private void joinInMemory(ShardSet build, ShardSet probe) {
    routing.reportFlow(0);
    hold(build.peakHeldBytes() + probe.peakHeldBytes());
    joinShards(
        build,
        Budget.roomyTableBytes(build.largestTableBytes()),
        (joiner, shard) -> joiner.joinInMemory(build.get(shard), probe.get(shard)));
  }

  private void joinFromDisk(ShardSet build, ShardSet probe) {
    routing.reportFlow(build.lines() + probe.lines());
    hold(0);
    joinShards(
        build,
        run.budget().tableBytes(),
        (joiner, shard) -> {
          joiner.joinFromDisk(build.get(shard), probe.get(shard));
          run.job().advance(build.get(shard).bytes() + probe.get(shard).bytes());
        });
  }

  private void joinShards(ShardSet build, long tableBytes, ObjIntConsumer<ShardJoin> step) {
    countShards(build);
    run.job().retitle("Joining shards" + pass.label());
    Consumer<Pieces> worker =
        shards -> {
          var joiner = new ShardJoin(run, join, tableBytes);
          shards.forEach((shard, _) -> step.accept(joiner, (int) shard));
          joiner.finish();
        };
    run.tally().time("join", () -> run.shareOut(build.count(), worker));
  }

  private void countShards(ShardSet build) {
    for (int shard = 0; shard < build.count(); shard++) {
      run.tally().addShard(build.get(shard).tableBytes());
    }
  }

  private void hold(long bytes) {
    run.tally().holdOnly(run.budget().heldBytes() + bytes);
  }
}
