package dev.bitsieve.engine.hash;

import static dev.bitsieve.engine.Passes.MAX_PASSES;

import dev.bitsieve.engine.hash.batch.Screen;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.engine.hash.sieve.Mesh;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Plan;
import java.util.List;
import java.util.Optional;

/// Chooses the passes, shards and filter of a run.
///
/// @param outputSharesScratch whether the result goes to the same disk as the shards
/// @param isSifted whether a sieve has been at the inputs, so that a filter would drop little more
record Planner(
    Join join,
    Sizes sizes,
    Budget budget,
    ScratchSpace scratch,
    boolean outputSharesScratch,
    boolean isSifted) {
  private static final int LONG_LINE_BYTES = 24;

  /// So few short lines are spilled sooner than a filter is set up.
  private static final long FEW_LINES = 100_000;

  /// Smaller tables are built sooner than a second reading is compiled.
  private static final long TABLE_BYTES_TO_SCREEN = 64_000_000;

  /// A guess. If more lines pass, their shards are larger, and are cut.
  private static final double SHARE_PAST_SCREEN = 1.0 / 16;

  /// With so many bits a line, a screen lets less than that share of the other lines through.
  private static final int BITS_TO_SCREEN_WELL = 8;

  private static final int MOST_SHARDS_ON_A_GUESS = 256;

  /// The plan for the `remaining` share of all lines, in at least `leastPasses`.
  Plan plan(double remaining, int leastPasses) {
    long tableBytes = sizes.tableBytes(join.build(), remaining / leastPasses);
    long room = sizes.canBeReadAgain() ? budget.quickResidentBytes(0) : budget.residentBytes(0);
    if (tableBytes <= room && !(leastPasses == 1 && screenIsWorthScratch())) {
      return plan(true, remaining, leastPasses, 0);
    }
    if (!sizes.canBeReadAgain()) {
      return plan(false, remaining, 1, scratch.available(0));
    }
    // Resharding writes a shard again before it is freed, and estimates are a little off.
    double overhead = 1.04 + (double) budget.threads() / shards(remaining, false);
    long need = (long) (remaining * bytesToSpill() * overhead);
    long available = scratch.available(0);
    long passes = Math.max(leastPasses, Math.ceilDiv(need, Math.max(1, available)));
    if (passes > 1 && outputSharesScratch) {
      // In one pass the result takes the place of freed shards. Over several, it piles up beside
      // them.
      long result = (long) (remaining * (double) sizes.of(join.build()).orElseThrow().bytes());
      available = Math.max(available / 2, scratch.available(result));
      passes = Math.max(leastPasses, Math.ceilDiv(need, Math.max(1, available)));
    }
    // Passes that are short enough need no disk at all.
    long passesInMemory =
        Math.ceilDiv(sizes.tableBytes(join.build(), 1.05 * remaining), budget.residentBytes(0));
    if (passes > 1 && passesInMemory <= Math.min(passes, MAX_PASSES)) {
      return plan(true, remaining, (int) Math.max(leastPasses, passesInMemory), 0);
    }
    if (passes > MAX_PASSES && sizes.mayBeFarOff()) {
      return plan(false, remaining, MAX_PASSES, available); // The first of them will tell.
    }
    if (passes > MAX_PASSES) {
      throw scratch.full(
          Quantities.bytes(need)
              + " (or "
              + Quantities.bytes(need / MAX_PASSES)
              + " over "
              + MAX_PASSES
              + " passes)",
          available);
    }
    return plan(false, remaining, (int) passes, need / passes);
  }

  /// A far larger probe side is expected to be screened out, but for about the build side's lines.
  /// If those repeat in it, the pass runs out of scratch and is done again for fewer.
  private double bytesToSpill() {
    long build = sizes.bytes(join.build());
    long probe = sizes.bytes(join.probe());
    boolean isScreened =
        probe > 4 * build
            && filterBits(join.build(), 1) >= BITS_TO_SCREEN_WELL * lines(join.build());
    return isScreened
        ? 2.0 * (double) build + SHARE_PAST_SCREEN * (double) probe
        : (double) (build + probe);
  }

  private Plan plan(boolean inMemory, double remaining, int passes, long scratchBytes) {
    double share = remaining / passes;
    boolean mayScreenFirst =
        passes == 1
            && secondReadingPays()
            && (!inMemory || (isWorthScreening() && fitsBesideScreen()));
    var recorded = mayScreenFirst ? List.of(join.screener()) : join.build();
    long filterBits = inMemory && !mayScreenFirst ? 0 : filterBits(recorded, share);
    boolean screensFirst = mayScreenFirst && filterBits > 0;
    var mesh =
        remaining == 1 && !screensFirst && sievePays(inMemory, passes, filterBits)
            ? mesh(passes)
            : Optional.<Mesh>empty();
    return new Plan(
        Plan.Method.HASHING,
        inMemory,
        screensFirst ? shardsPastScreen() : shards(share, inMemory),
        passes,
        Math.max(
            scratchBytes, mesh.map(chosen -> chosen.scratchBytes(lines(join.sides()))).orElse(0L)),
        filterBits,
        screensFirst,
        mesh.map(Mesh::printBits).orElse(0),
        budget.threads(),
        budget.resources().memory(),
        budget.limits().maxLineBytes());
  }

  /// It costs a reading, and saves spilling the lines that no filter has room for, or else passes.
  private boolean sievePays(boolean inMemory, int passes, long filterBits) {
    if (join.operation() != Operation.INTERSECT
        || join.probe().isEmpty()
        || join.sides().stream().anyMatch(Side::isNumbered)
        || !sizes.canBeReadAgain()
        || isSifted
        || lines(join.build()) <= FEW_LINES) {
      return false;
    }
    boolean isPlain = join.sides().stream().allMatch(side -> side.inputs().getFirst().isPlain());
    return passes > 2 || (isPlain && !inMemory && (passes > 1 || filterBits == 0));
  }

  /// The shape of the sieve, for a plan that has fingerprints. Each of its rounds should save two
  /// of that plan's `passes`.
  Optional<Mesh> mesh(int passes) {
    return Mesh.of(
        join.sides().stream().map(side -> lines(List.of(side))).toList(),
        budget.roomForSieve(scratch.available(0)),
        Math.max(1, passes / 2));
  }

  /// Enough for the few lines that are expected to stay in the cache, and for all to be joined from
  /// disk.
  private int shardsPastScreen() {
    return Math.max(
        shards(1, false), Math.min(MOST_SHARDS_ON_A_GUESS, shards(SHARE_PAST_SCREEN, true)));
  }

  private int shards(double share, boolean inMemory) {
    if (sizes.of(join.build()).isEmpty()) {
      return budget.shardsForUnknownSize();
    }
    var whole = sizes.of(join.build()).get();
    var build =
        new Lines.Size(
            (long) (share * (double) whole.lines()), (long) (share * (double) whole.bytes()));
    long probeBytes = sizes.of(join.probe()).orElse(whole).bytes();
    if (!inMemory) {
      return budget.shardsOnDisk(build, (long) (share * (double) probeBytes));
    }
    boolean streams =
        join.streamsProbe(
            build.bytes(),
            (long) (share * (double) sizes.bytes(join.probe())),
            budget.quickResidentBytes(0) - build.bytes());
    return budget.shardsInMemory(build, !join.probe().isEmpty() && !streams);
  }

  /// Adding a line to a filter costs about a quarter of what dropping one saves.
  private long filterBits(List<Side> recorded, double share) {
    if (isSifted || join.probe().isEmpty() || sizes.of(recorded).isEmpty()) {
      return 0;
    }
    long lines = lines(recorded);
    var screened = join.sides().stream().filter(side -> !recorded.contains(side)).toList();
    // Exports that are compared row by row mostly hold the same keys, so only a surplus counts.
    long dropped = sizes.bytes(screened) - (join.asks() ? sizes.bytes(recorded) : 0);
    boolean pays =
        dropped > LONG_LINE_BYTES * lines
            || (!join.asks() && lines > FEW_LINES && 4 * lines(screened) > lines);
    return pays ? Screen.bitsFor((long) (share * (double) lines), budget.filterBytes(false)) : 0;
  }

  private boolean isWorthScreening() {
    return !join.asks() && sizes.tableBytes(join.build(), 1) > TABLE_BYTES_TO_SCREEN;
  }

  /// Whether a job stays in memory even if all lines pass its first screen.
  private boolean fitsBesideScreen() {
    long screenBytes = Screen.bytesFor(filterBits(List.of(join.screener()), 1));
    return sizes.tableBytes(join.pastScreen(sizes).build(), 1.05)
        < budget.quickResidentBytes(screenBytes);
  }

  /// A job that only just fits in memory is quicker with a screen, though it may then spill.
  private boolean screenIsWorthScratch() {
    return secondReadingPays()
        && isWorthScreening()
        && !fitsBesideScreen()
        && 2 * sizes.bytes(join.sides()) < scratch.available(0);
  }

  /// Reading lines again costs less than spilling them, unless they must be decoded again too. A
  /// far larger probe side would leave too many false positives. A side that asks is worth reading
  /// again if it is far smaller than the one that is built on.
  private boolean secondReadingPays() {
    if (join.probe().isEmpty() || !sizes.canBeReadAgain()) {
      return false;
    }
    long build = lines(join.build());
    return join.asks()
        ? 4 * lines(List.of(join.screener())) < build
        : join.operation() == Operation.INTERSECT
            && join.screener().inputs().getFirst().isPlain()
            && lines(join.probe()) < 4 * build * join.probe().size();
  }

  private long lines(List<Side> sides) {
    return sizes.of(sides).orElseThrow().lines();
  }
}
