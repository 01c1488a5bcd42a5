package dev.bitsieve.shard;

import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.ScratchSpace;

/// Chooses the passes, shards and filter of a run.
///
/// @param outputSharesScratch whether the result goes to the same disk as the shards
record Planner(Sides sides, Budget budget, ScratchSpace scratch, boolean outputSharesScratch) {
  static final int MAX_PASSES = 200;

  private static final int FILTER_BITS_PER_LINE = Integer.getInteger("fbits", 8);

  /// The plan for the `remaining` share of all lines, in at least `leastPasses`.
  LinePlan plan(double remaining, int leastPasses) {
    if (sides.tableBytes(remaining / leastPasses) <= budget.residentBytes()) {
      return plan(true, remaining, leastPasses, 0);
    }
    if (!sides.canBeReadAgain()) {
      return plan(false, remaining, 1, scratch.available(0));
    }
    // Resharding writes a shard again before it is freed, and estimates are a little off.
    double overhead =
        1.04 + (double) budget.threads() / budget.shardsFor(sides.tableBytes(remaining));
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
    long passesInMemory = Math.ceilDiv(sides.tableBytes(1.05 * remaining), budget.residentBytes());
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
    return new LinePlan(
        inMemory,
        budget.shardsFor(sides.tableBytes(share)),
        passes,
        scratchBytes,
        filterBits(inMemory, share),
        budget.threads(),
        budget.resources().memory(),
        budget.limits().maxLineBytes());
  }

  /// Filling and asking a filter costs about as much as sharding a short line, so it pays only for
  /// long lines on their way to disk, or when there are several lines to drop for each one added.
  private long filterBits(boolean inMemory, double share) {
    if (sides.probe() == null || sides.buildSize().isEmpty()) {
      return 0;
    }
    long buildLines = sides.buildSize().get().lines();
    boolean pays =
        sides
            .probeSize()
            .map(
                probe ->
                    probe.lines() > 3 * buildLines
                        || (!inMemory
                            && probe.bytes() > Integer.getInteger("fbytes", 24) * buildLines))
            .orElse(true);
    long lines = (long) (share * (double) buildLines) + 8;
    long bits =
        Math.min(
            FILTER_BITS_PER_LINE * lines,
            Math.min(Words.MAX_BITS, 8 * budget.filterBytes(inMemory)));
    return pays && bits >= 3 * lines ? bits : 0;
  }
}
