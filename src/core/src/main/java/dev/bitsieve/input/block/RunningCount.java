package dev.bitsieve.input.block;

import dev.bitsieve.job.JobStoppedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.LongSupplier;

/// A total over blocks that are claimed in order, but counted side by side.
public final class RunningCount {
  private CompletableFuture<Long> total;

  /// One block's place in the count.
  public static final class Share implements LongSupplier {
    private final CompletableFuture<Long> before;
    private final CompletableFuture<Long> own = new CompletableFuture<>();

    private Share(CompletableFuture<Long> before) {
      this.before = before;
    }

    public void set(long count) {
      own.complete(count);
    }

    /// The total of all earlier blocks, once they have set theirs.
    @Override
    public long getAsLong() {
      try {
        return before.get();
      } catch (InterruptedException | ExecutionException _) {
        throw new JobStoppedException();
      }
    }
  }

  public RunningCount(long start) {
    total = CompletableFuture.completedFuture(start);
  }

  /// Called once for each block, in their order.
  public Share next() {
    var share = new Share(total);
    total = total.thenCombine(share.own, Long::sum);
    return share;
  }
}
