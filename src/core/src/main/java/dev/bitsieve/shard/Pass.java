package dev.bitsieve.shard;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.job.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One reading of the inputs, which settles the lines of one [HashRange].
///
/// The build side is sharded first. If it stays in memory it becomes tables, and the probe side is
/// streamed past them. Otherwise the probe side is sharded too, and shard is joined with shard.
final class Pass {
  private static final int FILTER_K = Integer.getInteger("fk", 2);

  private final Run run;
  private final Sides sides;
  private final HashRange range;
  private final String titleSuffix;
  private final int shards;
  private final ShardedSide build;
  private final ShardedSide probe;
  private final List<LineTable> tables = new ArrayList<>();
  private @Nullable BloomFilter filter;
  private long allowance;

  Pass(Run run, Sides sides, HashRange range, LinePlan plan, String titleSuffix) {
    this.run = run;
    this.sides = sides;
    this.range = range;
    this.titleSuffix = titleSuffix;
    shards = plan.shards();
    allowance = plan.inMemory() || sides.buildSize().isEmpty() ? run.budget().residentBytes() : 0;
    build = new ShardedSide(shards, run.scratch(), allowance);
    probe = new ShardedSide(shards, run.scratch(), 0);
    filter = plan.filterBits() == 0 ? null : BloomFilter.concurrentOf(plan.filterBits(), FILTER_K);
  }

  /// Does all that comes before the first line of the result. If it fails, the pass can be redone.
  void shard() {
    try {
      run.tally().time("shard", this::shardBuildSide);
      if (!build.isInMemory()) {
        run.tally()
            .time(
                "shard",
                () -> {
                  build.moveToDisk();
                  allowance = 0;
                  routeProbeSide(() -> probe);
                });
      }
    } catch (ScratchSpace.Full e) {
      build.discard();
      probe.discard();
      throw e;
    }
  }

  void join() {
    IntStream.range(0, shards).forEach(shard -> run.tally().addShard(build.get(shard)));
    if (build.isInMemory()) {
      joinInMemory();
    } else {
      filter = null;
      run.tally().time("join", this::joinOnDisk);
    }
  }

  private void shardBuildSide() {
    for (var input : sides.build()) {
      route(input, () -> build, Router::record);
    }
  }

  private void routeProbeSide(Supplier<Sharder.FrameSink> sinks) {
    if (sides.probe() != null) {
      route(sides.probe(), sinks, Router::screen);
    }
  }

  private void route(
      Lines input, Supplier<Sharder.FrameSink> sinks, BiConsumer<Router, BloomFilter> useFilter) {
    run.job().retitle("Reading " + input.name() + titleSuffix);
    var checksum = new LongAdder();
    var buffers = new LongAdder();
    var summary =
        input.read(
            run.job(),
            run.budget().resources(),
            () -> {
              var sharder = new Sharder(shards, run.budget().frameBytes(shards), sinks.get());
              buffers.add(sharder.bytes());
              var router = new Router(run, range, sharder, checksum);
              if (filter != null) {
                useFilter.accept(router, filter);
              }
              return router;
            });
    holdWith(buffers.sum());
    run.tally().read(input, summary, checksum.sum());
  }

  private void holdWith(long bytes) {
    long filterBytes = filter == null ? 0 : filter.bits() / 8;
    run.tally()
        .holdOnly(
            run.budget().threadBytes() + filterBytes + Math.min(allowance, resident()) + bytes);
  }

  private long resident() {
    return tables.isEmpty()
        ? build.tableBytes()
        : tables.stream().mapToLong(LineTable::bytes).sum();
  }

  private void joinInMemory() {
    Stream.generate(LineTable::new).limit(shards).forEach(tables::add);
    run.tally()
        .time(
            "join",
            () ->
                forEachShard(
                    pieces -> {
                      var batch = new LineBatch();
                      pieces.forEach((shard, _) -> load((int) shard, batch));
                    }));
    holdWith(0);
    run.tally().time("probe", () -> routeProbeSide(this::newProber));
    run.job().retitle("Writing the result" + titleSuffix);
    run.tally()
        .time(
            "join",
            () ->
                forEachShard(
                    pieces -> {
                      var result = run.newResultPart();
                      pieces.forEach(
                          (shard, _) ->
                              tables.get((int) shard).forEachKept(run.operation(), result));
                      result.finish();
                    }));
  }

  private void load(int number, LineBatch batch) {
    var shard = build.get(number);
    var table = tables.get(number);
    long least = LineTable.bytesFor(shard.lines(), shard.bytes());
    double room = Math.max(1, (double) allowance / (double) Math.max(1, build.tableBytes()));
    table.reset(
        shard.lines(), shard.bytes(), Math.max(least + 1, (long) (room * (double) least)), 0);
    Consumer<LineBatch> add =
        lines -> {
          table.addAll(lines, run.operation().marksRepeats());
          if (lines.count > 0) {
            throw new IllegalStateException("A table that was sized for its shard is full");
          }
        };
    var hasher = run.hasher(1);
    shard.consume(new SpillFile.Buffer(), (frame, end) -> batch.forEachIn(frame, end, hasher, add));
  }

  /// Probing a frame at a time keeps to one table, which then stays in the cache.
  private Sharder.FrameSink newProber() {
    var batch = new LineBatch();
    var hasher = run.hasher(1);
    return (shard, frame, end, _) ->
        batch.forEachIn(frame, end, hasher, lines -> tables.get(shard).markAll(lines, false));
  }

  private void joinOnDisk() {
    holdWith(0);
    run.job().retitle("Joining shards" + titleSuffix);
    forEachShard(
        pieces -> {
          var join = new ShardJoin(run);
          pieces.forEach(
              (number, _) -> {
                int shard = (int) number;
                join.join(build.get(shard), probe.get(shard));
                run.job().advance(build.get(shard).bytes() + probe.get(shard).bytes());
              });
          join.finish();
        });
  }

  private void forEachShard(Consumer<Pieces> worker) {
    var pieces = new Pieces(shards, 1);
    run.job().parallel(pieces.threads(run.budget().threads()), _ -> worker.accept(pieces));
  }
}
