package dev.bitsieve.engine;

import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Plan;

/// Drives an engine over all keys, in as many passes as its memory and scratch need.
///
/// It plans anew before each pass, since the result may have taken some of the disk, and since a
/// pass corrects the estimates of sizes. A pass that runs out of scratch has given no result yet,
/// and is done again for half its keys.
public final class Passes {
  /// The most passes that a lack of scratch may cause.
  public static final int MAX_PASSES = 200;

  /// What settles keys.
  public interface Engine {
    /// A pass takes a multiple of this many keys.
    long grain();

    /// The plan for the keys that are left, in at least `leastPasses`.
    Plan plan(KeyRange left, int leastPasses);

    /// Reads the inputs for one pass, and returns what then gives its part of the result.
    Runnable read(Pass pass);

    /// Throws unless a pass that ran out of scratch could be done again for fewer keys.
    void requireRetry(ScratchSpace.Full full);
  }

  /// One pass, of which `plan` describes this and all later ones.
  ///
  /// @param done the passes before it
  public record Pass(KeyRange range, Plan plan, int done) {
    /// For the end of a title.
    public String label() {
      int total = done + plan.passes();
      return total > 1 ? " (pass " + (done + 1) + " of " + total + ")" : "";
    }
  }

  private Passes() {}

  /// Returns how many passes it made.
  public static int run(Engine engine, KeyRange all) {
    int done = 0;
    long tooMany = Long.MAX_VALUE;
    long mostKeys = KeyRange.ALL;
    for (var left = all; left.size() > 0; ) {
      var plan = engine.plan(left, (int) Math.ceilDiv(left.size(), mostKeys));
      var range = left.firstOf(plan.passes(), engine.grain());
      Runnable settle;
      try {
        settle = engine.read(new Pass(range, plan, done));
      } catch (ScratchSpace.Full full) {
        engine.requireRetry(full);
        if (plan.passes() >= MAX_PASSES || range.size() < KeyRange.ALL / MAX_PASSES) {
          throw full;
        }
        tooMany = range.size();
        mostKeys = Math.max(tooMany / 2, Math.ceilDiv(left.size(), MAX_PASSES));
        continue;
      }
      settle.run();
      done++;
      mostKeys = tooMany - tooMany / 10;
      left = new KeyRange(range.to(), all.to());
    }
    return done;
  }
}
