package dev.bitsieve.engine.hash.batch;

import java.util.function.Consumer;

/// Switches off a step that drops lines while it drops too few to pay for itself, and tries it
/// again now and then.
public final class Payoff {
  private static final int TRIAL_LINES = 1 << 16;
  private static final int REST_LINES = 48 * TRIAL_LINES;

  private final double worthwhileShare;
  private final Runnable restart;
  private int seen;
  private int dropped;
  private int resting;

  public Payoff(double worthwhileShare, Runnable restart) {
    this.worthwhileShare = worthwhileShare;
    this.restart = restart;
  }

  public void run(LineBatch batch, Consumer<LineBatch> step) {
    if (resting > 0) {
      resting -= batch.count;
      return;
    }
    int before = batch.count;
    step.accept(batch);
    seen += before;
    dropped += before - batch.count;
    if (seen >= TRIAL_LINES) {
      if (dropped < worthwhileShare * seen) {
        resting = REST_LINES;
        restart.run();
      }
      seen = 0;
      dropped = 0;
    }
  }
}
