package dev.bitsieve.shard;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.ScratchSpace;

/// Chooses the passes, shards and filter of a run.
///
/// @param outputSharesScratch whether the result goes to the same disk as the shards
record Planner(
    LineOperation operation,
    Sides sides,
    Budget budget,
    ScratchSpace scratch,
    boolean outputSharesScratch) {
  static final int MAX_PASSES = 200;

  private static final int LONG_LINE_BYTES = 24;

  /// A guess. If more lines pass, their shards are larger, and are cut.
  private static final double SHARE_PAST_SCREEN = 1.0 / 16;

  /// The plan for the `remaining` share of all lines, in at least `leastPasses`.
  LinePlan plan(double remaining, int leastPasses) {
    if (sides.tableBytes(remaining / leastPasses) <= budget.residentBytes(0)) {
      return plan(true, remaining, leastPasses, 0);
    }
    if (!sides.canBeReadAgain()) {
      return plan(false, remaining, 1, scratch.available(0));
    }
    // Resharding writes a shard again before it is freed, and estimates are a little off.
    double overhead = 1.04 + (double) budget.threads() / shards(remaining, false);
    long need = (long) (remaining * (double) sides.knownBytes() * overhead);
    long available = scratch.available(0);
    long passes = Math.max(leastPasses, Math.ceilDiv(need, Math.max(1, available)));
    if (passes > 1 && outputSharesScratch) {
      // In one pass the result takes the place of freed shards. Over several, it piles up beside
      // them.
      long result = (long) (remaining * (double) sides.buildSize().orElseThrow().bytes());
      available = Math.max(available / 2, scratch.available(result));
      passes = Math.max(leastPasses, Math.ceilDiv(need, Math.max(1, available)));
    }
    // Passes that are short enough need no disk at all.
    long passesInMemory = Math.ceilDiv(sides.tableBytes(1.05 * remaining), budget.residentBytes(0));
    if (passesInMemory <= Math.min(passes, MAX_PASSES)) {
      return plan(true, remaining, (int) Math.max(leastPasses, passesInMemory), 0);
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

  private LinePlan plan(boolean inMemory, double remaining, int passes, long scratchBytes) {
    double share = remaining / passes;
    long filterBits = inMemory ? 0 : filterBits(share);
    boolean screensFirst = filterBits > 0 && passes == 1 && secondReadingPays();
    return new LinePlan(
        inMemory,
        shards(screensFirst ? share * SHARE_PAST_SCREEN : share, inMemory || screensFirst),
        passes,
        scratchBytes,
        filterBits,
        screensFirst,
        budget.threads(),
        budget.resources().memory(),
        budget.limits().maxLineBytes());
  }

  private int shards(double share, boolean inMemory) {
    if (sides.buildSize().isEmpty()) {
      return budget.shardsForUnknownSize();
    }
    var whole = sides.buildSize().get();
    var build =
        new Lines.Size(
            (long) (share * (double) whole.lines()), (long) (share * (double) whole.bytes()));
    long probeBytes = sides.probeSize().orElse(whole).bytes();
    return inMemory
        ? budget.shardsInMemory(build)
        : budget.shardsOnDisk(build, (long) (share * (double) probeBytes));
  }

  /// Filling and asking a filter costs about as much as sharding a short line, so it pays only for
  /// long lines, or when there are several lines to drop for each one added.
  private long filterBits(double share) {
    if (sides.probe() == null || sides.buildSize().isEmpty()) {
      return 0;
    }
    long lines = sides.buildSize().get().lines();
    boolean pays =
        sides.probeSize().map(probe -> probe.bytes() > LONG_LINE_BYTES * lines).orElse(true);
    return pays ? Screen.bitsFor((long) (share * (double) lines), budget.filterBytes(false)) : 0;
  }

  /// Reading long lines again costs less than spilling them, unless they must be decoded again too.
  /// A far larger probe side would leave too many false positives.
  private boolean secondReadingPays() {
    return operation == LineOperation.INTERSECT
        && sides.canBeReadAgain()
        && sides.build().getFirst().isPlain()
        && sides.probeSize().orElseThrow().lines() < 4 * sides.buildSize().orElseThrow().lines();
  }
}
