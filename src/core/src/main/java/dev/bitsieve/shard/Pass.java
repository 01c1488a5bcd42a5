package dev.bitsieve.shard;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.ScratchSpace;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One pass over the inputs, which settles the lines of one [HashRange].
///
/// The build side is sharded first. Mostly the probe side is sharded too, in memory or on disk, and
/// shard is joined with shard. But if only the build side fits in memory, or is far the smaller, it
/// becomes tables, and the probe side is streamed past them.
final class Pass {
  // With no system call to spread, small frames are cheap, and their buffers stay in the cache.
  private static final int HELD_FRAME_BYTES = 1 << 12;
  private static final int PROBING_FRAME_BYTES = 1 << 13;

  private final Run run;

  private final HashRange range;
  private final LinePlan plan;
  private final String titleSuffix;
  private final Sides sides;
  private final ShardedSide build;
  private ShardedSide probe;
  private boolean streamsProbe;
  private @Nullable Screen filter;

  Pass(Run run, Sides sides, HashRange range, LinePlan plan, String titleSuffix) {
    this.run = run;
    this.range = range;
    this.plan = plan;
    this.titleSuffix = titleSuffix;
    this.sides = plan.screensFirst() ? sides.swapped() : sides;
    boolean mayFit = plan.inMemory() || plan.screensFirst() || sides.buildSize().isEmpty();
    build =
        new ShardedSide(
            plan.shards(),
            run.scratch(),
            mayFit ? run.budget().residentBytes(plan.filterBits() / 8) : 0);
    probe = new ShardedSide(plan.shards(), run.scratch(), 0);
    if (plan.filterBits() > 0) {
      filter = new Screen(plan.filterBits());
    }
  }

  /// Does all that comes before the first line of the result. If it fails, the pass can be redone.
  void shard() {
    try {
      if (plan.screensFirst()) {
        run.tally()
            .time("screen", () -> route(requireNonNull(sides.probe()), null, Router::record, 0));
      }
      run.tally().time("shard", this::shardInputs);
    } catch (ScratchSpace.Full e) {
      build.discard();
      probe.discard();
      throw e;
    }
  }

  private void shardInputs() {
    for (var input : sides.build()) {
      route(input, () -> build, plan.screensFirst() ? Router::screen : Router::record, 0);
    }
    filter = plan.screensFirst() ? null : filter;
    if (build.isInMemory()) {
      long probeBytes = sides.probeTableBytes(range.share());
      long room = run.budget().roomBesideJoins(build.largestTableBytes()) - build.peakHeldBytes();
      streamsProbe = probeBytes > Math.min(room, 2 * build.tableBytes());
      probe = new ShardedSide(plan.shards(), run.scratch(), room);
    } else {
      build.moveToDisk();
    }
    if (!streamsProbe && sides.probe() != null) {
      route(sides.probe(), () -> probe, Router::screen, 0);
    }
  }

  void join() {
    IntStream.range(0, plan.shards()).forEach(shard -> run.tally().addShard(build.get(shard)));
    filter = null;
    if (streamsProbe) {
      streamProbe();
    } else {
      run.tally().time("join", this::joinShards);
    }
  }

  private void streamProbe() {
    var tables = new ResidentTables(run, build, sides.probeSize());
    filter = tables.filter();
    run.tally().time("join", tables::load);
    hold(tables.bytes());
    var probeSide = sides.probe();
    if (probeSide != null) {
      run.tally()
          .time("probe", () -> route(probeSide, tables::newProber, Router::screen, tables.bytes()));
    }
    run.job().retitle("Writing the result" + titleSuffix);
    run.tally().time("join", tables::writeResult);
  }

  private void joinShards() {
    boolean inMemory = build.isInMemory() && probe.isInMemory();
    if (!inMemory) {
      build.moveToDisk();
      probe.moveToDisk();
    }
    hold(inMemory ? build.peakHeldBytes() + probe.peakHeldBytes() : 0);
    run.job().retitle("Joining shards" + titleSuffix);
    run.shareOut(
        plan.shards(),
        shards -> {
          var join =
              new ShardJoin(
                  run,
                  inMemory
                      ? Budget.roomyTableBytes(build.largestTableBytes())
                      : run.budget().tableBytes());
          shards.forEach(
              (number, _) -> {
                int shard = (int) number;
                if (inMemory) {
                  join.joinInMemory(build.get(shard), probe.get(shard));
                } else {
                  join.joinFromDisk(build.get(shard), probe.get(shard));
                  run.job().advance(build.get(shard).bytes() + probe.get(shard).bytes());
                }
              });
          join.finish();
        });
  }

  /// Reads an input into `sinks` or, with none, only into the filter.
  private void route(
      Lines input,
      @Nullable Supplier<Sharder.FrameSink> sinks,
      BiConsumer<Router, Screen> useFilter,
      long tableBytes) {
    run.job().retitle("Reading " + input.name() + titleSuffix);
    var checksum = new LongAdder();
    var sharders = new ConcurrentLinkedQueue<Sharder>();
    int frameBytes =
        streamsProbe
            ? PROBING_FRAME_BYTES
            : plan.inMemory() ? HELD_FRAME_BYTES : Budget.DISK_FRAME_BYTES;
    Supplier<Lines.Sink> routers =
        () -> {
          var sharder =
              sinks == null
                  ? null
                  : new Sharder(
                      plan.shards(),
                      run.budget().newBuffers(plan.shards(), frameBytes),
                      sinks.get());
          Optional.ofNullable(sharder).ifPresent(sharders::add);
          var router = new Router(run, range, sharder, checksum);
          if (filter != null) {
            useFilter.accept(router, filter);
          }
          return router;
        };
    var summary = input.read(run.job(), run.budget().resources(), routers);
    hold(
        sharders.stream().mapToLong(Sharder::bytes).sum()
            + Math.max(tableBytes, build.peakHeldBytes())
            + probe.peakHeldBytes());
    run.tally().read(input, summary, checksum.sum());
  }

  private void hold(long bytes) {
    run.tally()
        .holdOnly(run.budget().threadBytes() + (filter == null ? 0 : filter.bytes()) + bytes);
  }
}
