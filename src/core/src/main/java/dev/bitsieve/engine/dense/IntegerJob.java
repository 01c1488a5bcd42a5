package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.Passes;
import dev.bitsieve.engine.Store;
import dev.bitsieve.engine.Tally;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Request;
import dev.bitsieve.sets.Settings;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/// The way into the dense engine, which sorts small inputs and fills bitmaps with large ones.
public final class IntegerJob {
  public static final long GRAIN = LazyBitmap.PIECE_VALUES;

  private final Request<Integers> request;
  private final KeyRange all;
  private final Resources resources;
  private final ScratchSpace scratch;
  private final Tally tally = new Tally();

  /// @param bound values from here on are left out; a multiple of [#GRAIN]
  public IntegerJob(Request<Integers> request, Settings settings, long bound) {
    all = new KeyRange(0, bound);
    this.request = request;
    long reading = request.inputs().stream().mapToLong(Integers::readingMemory).sum();
    long least = 2 * BitmapEngine.SIDE_BYTES * Math.max(2, request.sides().size());
    resources = settings.resources().withinHeap().less(reading, least, "An operation on integers");
    scratch = new ScratchSpace(settings.scratch(), settings.scratchLimit());
  }

  public Plan plan() {
    return SortedSweep.suits(request.inputs(), resources)
        ? plan(Plan.Method.SORTING, 1, 1, 0, resources.withThreads(1))
        : engine(counter(IntegerFormat.DECIMAL)).plan(all, 1);
  }

  static Plan plan(Plan.Method method, int pieces, int passes, long scratch, Resources resources) {
    return new Plan(
        method,
        scratch == 0,
        pieces,
        passes,
        scratch,
        0,
        false,
        0,
        resources.threads(),
        resources.memory(),
        ReadLimits.of(resources.memory()).maxLineBytes());
  }

  /// Counts the result, and previews it in `format`.
  public Outcome count(IntegerFormat format) {
    return run(counter(format));
  }

  public Outcome write(OutputStream out, IntegerFormat format) {
    return format == IntegerFormat.CIDR
        ? giveTo(format.writer(out), format)
        : run(new ValueWriter(request.operation(), format, ValueWriter.formatting(out, format)));
  }

  /// Gives `sink` the result in ascending order, one call at a time.
  public Outcome giveTo(Integers.Sink sink, IntegerFormat format) {
    var outcome = run(new ValueWriter(request.operation(), format, ValueWriter.giving(sink)));
    sink.finish();
    return outcome;
  }

  /// Keeps the result in `store`, and previews it in `format`.
  public Kept<Integers> keep(Store store, IntegerFormat format) {
    var outcome = store.fill(() -> giveTo(new FrameWriter(store::append, true), format));
    var values = new StoredIntegers(store, request.resultName(), outcome.found().count());
    return new Kept<>(outcome, values, List.of("value"), Optional.empty(), Optional.empty());
  }

  private DenseResult counter(IntegerFormat format) {
    return request.operation() == Operation.OVERLAP
        ? new RegionCounts(request.inputs().stream().map(Integers::name).toList())
        : new ValueWriter(request.operation(), format, ValueWriter.NOWHERE);
  }

  private BitmapEngine engine(DenseResult result) {
    return new BitmapEngine(
        request.operation(), request.sides(), all, resources, scratch, tally, result);
  }

  private Outcome run(DenseResult result) {
    try (scratch) {
      Outcome.Cost cost;
      if (SortedSweep.suits(request.inputs(), resources)) {
        tally.time("sort", () -> SortedSweep.run(request, all.to(), resources, tally, result));
        cost = tally.cost(Plan.Method.SORTING, 1, 0, scratch);
      } else {
        cost = tally.cost(Plan.Method.BITMAPS, Passes.run(engine(result), all), 0, scratch);
      }
      return new Outcome(
          result.finish(), request.inputs().stream().map(tally::summaryOf).toList(), cost);
    }
  }
}
