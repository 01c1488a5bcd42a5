package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.Passes.Pass;
import dev.bitsieve.input.Lines;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Reads the inputs of one pass, with a [Router] for each thread.
final class InputRouting {
  private final Run run;
  private final Pass pass;
  private long screenedOut;
  private long sharded;

  InputRouting(Run run, Pass pass) {
    this.run = run;
    this.pass = pass;
  }

  /// Tells the tally where the lines went, once the pass is certain not to be done again.
  void reportFlow(long spilled) {
    run.tally().addFlow(screenedOut, spilled, sharded);
  }

  /// Reads `side` through `screening` into `sinks`, and returns the bytes of the buffers.
  long read(
      Side side,
      Supplier<Consumer<LineBatch>> screening,
      int frameBytes,
      Supplier<Sharder.FrameSink> sinks) {
    int shards = pass.plan().shards();
    return read(
        side,
        screening,
        () -> new Sharder(shards, run.budget().newBuffers(shards, frameBytes), sinks.get()));
  }

  /// Reads `side` into `screen` alone.
  void record(Side side, Screen screen) {
    read(
        side,
        () -> screen.recording().andThen(lines -> lines.count = 0),
        () -> new Sharder(1, new byte[0], (_, _, _, _, _) -> {}));
    screenedOut = 0; // these lines went into the screen, and are read again
  }

  private long read(
      Side side, Supplier<Consumer<LineBatch>> screening, Supplier<Sharder> sharders) {
    long bufferBytes = 0;
    long rows = 0;
    for (var input : side.inputs()) {
      run.job().retitle("Reading " + input.name() + pass.label());
      var routers = new ConcurrentLinkedQueue<Router>();
      long firstRow = rows;
      Supplier<Lines.Sink> sinks =
          () -> {
            var router =
                new Router(run, side, firstRow, pass.range(), screening.get(), sharders.get());
            routers.add(router);
            return router;
          };
      var summary = input.read(run.job(), run.budget().resources(), sinks);
      run.tally().read(input, summary, routers.stream().mapToLong(Router::checksum).sum());
      long bytes = routers.stream().mapToLong(Router::textBytes).sum();
      run.sizes().measured(input, new Lines.Size(summary.count(), bytes));
      screenedOut += routers.stream().mapToLong(Router::screenedOut).sum();
      sharded += routers.stream().mapToLong(Router::sharded).sum();
      rows += routers.stream().mapToLong(Router::rows).max().orElse(0);
      bufferBytes = Math.max(bufferBytes, routers.stream().mapToLong(Router::bytes).sum());
    }
    return bufferBytes;
  }
}
