package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.Passes.Pass;
import dev.bitsieve.engine.hash.batch.Outlet;
import dev.bitsieve.engine.hash.batch.Screen;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.SinkPool;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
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
    read(side, screen::recording, () -> Outlet.NOWHERE);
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
    var bufferBytes = new LongAdder();
    // Routers and their buffers are dear, and a side may have thousands of small files.
    var routers =
        new SinkPool<>(() -> {
          var outlet = outlets.get();
          bufferBytes.add(outlet.bytes());
          return new Router(run, side, pass.range(), screening.get(), outlet);
        });
    long rows = 0;
    for (var input : side.inputs()) {
      run.job().retitle("Reading " + input.name() + pass.label());
      var legs = new ConcurrentLinkedQueue<Router.Leg>();
      long firstRow = rows;
      Supplier<Lines.Sink> sinks =
          () -> {
            var leg = routers.take().new Leg(firstRow, routers::giveBack);
            legs.add(leg);
            return leg;
          };
      var summary = reading.apply(input).read(run.job(), run.budget().resources(), sinks);
      run.tally().read(input, summary, legs.stream().mapToLong(leg -> leg.checksum).sum());
      long bytes = legs.stream().mapToLong(leg -> leg.textBytes).sum();
      long lines = legs.stream().mapToLong(leg -> leg.lines).sum();
      run.sizes().measured(input, new Lines.Size(lines, bytes));
      screenedOut += legs.stream().mapToLong(leg -> leg.screenedOut).sum();
      joined += legs.stream().mapToLong(leg -> leg.passedOn).sum();
      rows += legs.stream().mapToLong(leg -> leg.rows).max().orElse(0);
    }
    routers.finish(run.job(), Router::finish);
    return bufferBytes.sum();
  }
}
