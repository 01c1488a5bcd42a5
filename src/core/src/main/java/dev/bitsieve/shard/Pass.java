package dev.bitsieve.shard;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.BloomFilter;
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
/// The build side is sharded first. If it stays in memory it becomes tables, and the probe side is
/// streamed past them. Otherwise the probe side is sharded too, and shard is joined with shard.
final class Pass {
  private static final int FRAME_BYTES_IN_MEMORY =
      1 << 15; // with no system call to spread, small is cheap

  private final Run run;
  private final boolean mayFit;
  private final HashRange range;
  private final LinePlan plan;
  private final String titleSuffix;
  private final Sides sides;
  private final ShardedSide build;
  private final ShardedSide probe;
  private @Nullable BloomFilter filter;

  Pass(Run run, Sides sides, HashRange range, LinePlan plan, String titleSuffix) {
    this.run = run;
    this.range = range;
    this.plan = plan;
    this.titleSuffix = titleSuffix;
    this.sides = plan.screensFirst() ? sides.swapped() : sides;
    mayFit = plan.inMemory() || plan.screensFirst() || sides.buildSize().isEmpty();
    build =
        new ShardedSide(
            plan.shards(),
            run.scratch(),
            mayFit ? run.budget().residentBytes(plan.filterBits() / 8) : 0);
    probe = new ShardedSide(plan.shards(), run.scratch(), 0);
    if (plan.filterBits() > 0) {
      filter =
          Screens.filter(
              plan.filterBits(),
              (long) (range.share() * (double) sides.buildSize().orElseThrow().lines()));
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
    if (!build.isInMemory()) {
      build.moveToDisk();
      if (sides.probe() != null) {
        route(sides.probe(), () -> probe, Router::screen, 0);
      }
    }
  }

  void join() {
    IntStream.range(0, plan.shards()).forEach(shard -> run.tally().addShard(build.get(shard)));
    filter = null;
    if (build.isInMemory()) {
      joinInMemory();
    } else {
      run.tally().time("join", this::joinOnDisk);
    }
  }

  private void joinInMemory() {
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

  private void joinOnDisk() {
    hold(0);
    run.job().retitle("Joining shards" + titleSuffix);
    run.shareOut(
        plan.shards(),
        shards -> {
          var join = new ShardJoin(run);
          shards.forEach(
              (number, _) -> {
                int shard = (int) number;
                join.join(build.get(shard), probe.get(shard));
                run.job().advance(build.get(shard).bytes() + probe.get(shard).bytes());
              });
          join.finish();
        });
  }

  /// Reads an input into `sinks` or, with none, only into the filter.
  private void route(
      Lines input,
      @Nullable Supplier<Sharder.FrameSink> sinks,
      BiConsumer<Router, BloomFilter> useFilter,
      long tableBytes) {
    run.job().retitle("Reading " + input.name() + titleSuffix);
    var checksum = new LongAdder();
    var sharders = new ConcurrentLinkedQueue<Sharder>();
    int frameBytes =
        Math.min(
            mayFit ? FRAME_BYTES_IN_MEMORY : Integer.MAX_VALUE,
            run.budget().frameBytes(plan.shards()));
    Supplier<Lines.Sink> routers =
        () -> {
          var sharder = sinks == null ? null : new Sharder(plan.shards(), frameBytes, sinks.get());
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
            + Math.max(tableBytes, build.peakHeldBytes()));
    run.tally().read(input, summary, checksum.sum());
  }

  private void hold(long bytes) {
    run.tally()
        .holdOnly(run.budget().threadBytes() + (filter == null ? 0 : filter.bits() / 8) + bytes);
  }
}
