package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.Passes;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Plan;

/// A join, pass by pass.
record HashEngine(Run run, Join join, Planner planner) implements Passes.Engine {
  @Override
  public long grain() {
    return 1;
  }

  @Override
  public Plan plan(KeyRange left, int leastPasses) {
    return planner.plan(left.share(), leastPasses);
  }

  @Override
  public Runnable read(Passes.Pass pass) {
    var plan = pass.plan();
    if (run.sizes().canBeReadAgain()) {
      double left = pass.range().share() * plan.passes();
      long toJoin = plan.inMemory() ? 0 : (long) (left * (double) run.sizes().bytes(join.sides()));
      run.job()
          .expectMore(
              plan.passes() * join.extent()
                  + (plan.screensFirst() ? Join.extent(join.screener()) : toJoin));
    }
    return HashPass.read(run, join, pass);
  }

  @Override
  public void requireRetry(ScratchSpace.Full full) {
    if (!run.sizes().canBeReadAgain()) {
      throw new BitsieveException(
          full.getMessage()
              + " Or save the pipe to a file: several passes need an input that can be read again.",
          full);
    }
  }
}
