package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.Passes.Pass;
import dev.bitsieve.engine.hash.batch.Outlet;
import dev.bitsieve.engine.hash.batch.Screen;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.Lines;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Reads the inputs of one pass, with a [Router] for each thread.
final class InputRouting {
  private final Run run;
  private final Pass pass;
  private long screenedOut;
  private long joined;

  InputRouting(Run run, Pass pass) {
    this.run = run;
    this.pass = pass;
  }

  /// Tells the tally where the lines went, once the pass is certain not to be done again.
  void reportFlow(long spilled) {
    run.tally().addFlow(screenedOut, spilled, joined);
  }

  /// Reads `side` into `screen` alone.
  void record(Side side, Screen screen) {
    read(side, screen::recording, () -> _ -> {});
    joined = 0; // These lines are read again.
  }

  /// Reads `side` through `screening` into `outlets`, and returns the bytes of their buffers.
  long read(Side side, Supplier<Screen.Step> screening, Supplier<Outlet> outlets) {
    return read(side, input -> input, screening, outlets);
  }

  /// Likewise, but reads each input in the way that `reading` gives.
  long read(
      Side side,
      UnaryOperator<Lines> reading,
      Supplier<Screen.Step> screening,
      Supplier<Outlet> outlets) {
    long bufferBytes = 0;
    long rows = 0;
    for (var input : side.inputs()) {
      run.job().retitle("Reading " + input.name() + pass.label());
      var routers = new ConcurrentLinkedQueue<Router>();
      long firstRow = rows;
      Supplier<Lines.Sink> sinks =
          () -> {
            var router =
                new Router(run, side, firstRow, pass.range(), screening.get(), outlets.get());
            routers.add(router);
            return router;
          };
      var summary = reading.apply(input).read(run.job(), run.budget().resources(), sinks);
      run.tally().read(input, summary, routers.stream().mapToLong(Router::checksum).sum());
      long bytes = routers.stream().mapToLong(Router::textBytes).sum();
      run.sizes().measured(input, new Lines.Size(summary.count(), bytes));
      screenedOut += routers.stream().mapToLong(Router::screenedOut).sum();
      joined += routers.stream().mapToLong(Router::passedOn).sum();
      rows += routers.stream().mapToLong(Router::rows).max().orElse(0);
      bufferBytes = Math.max(bufferBytes, routers.stream().mapToLong(Router::bytes).sum());
    }
    return bufferBytes;
  }
}
