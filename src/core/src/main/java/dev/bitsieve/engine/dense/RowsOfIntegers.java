package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.Store;
import dev.bitsieve.engine.hash.LineJob;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Request;
import dev.bitsieve.sets.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Rows of integers, and integers in their first order. Bitmaps know no rows, so the hash engine
/// finds them, with values in decimal as its keys.
///
/// The other inputs of `intersect` and `subtract` may hold ranges, as a block list does. So the
/// dense engine first reduces them to the single values that the first input has too.
public final class RowsOfIntegers {
  /// More than this does not speed up the hash engine.
  private static final long MAX_MEMORY = 1_000_000_000;

  private final Request<Integers> request;
  private final Settings settings;
  private List<InputSummary> others = List.of();

  public RowsOfIntegers(Request<Integers> request, Settings settings) {
    this.request = request;
    this.settings = settings;
  }

  /// The request on lines, but for the reduction of the other inputs.
  public Request<Lines> onLines() {
    return request.on(request.inputs().stream().map(Integers::asLines).toList());
  }

  /// Gives `work` the job on lines.
  public <T> T run(boolean outputSharesScratch, Function<LineJob, T> work) {
    if (!request.operation().filtersFirstSide() || request.inputs().size() == 1) {
      return work.apply(job(onLines(), outputSharesScratch));
    }
    try (var scratch = new ScratchSpace(settings.scratch(), settings.scratchLimit())) {
      var first = Store.rereadable(request.inputs().getFirst().asLines(), scratch);
      var rest = request.inputs().subList(1, request.inputs().size());
      var inputs = new ArrayList<>(List.of(Integers.of(first)));
      inputs.addAll(
          request.operation() == Operation.INTERSECT ? rest : List.of(Integers.concat(rest)));
      var store = new Store(scratch);
      var reduction =
          new IntegerJob(Request.of(Operation.INTERSECT, inputs), settings, Integers.RANGE);
      others =
          reduction.write(store.output(), IntegerFormat.DECIMAL).inputs().subList(1, inputs.size());
      var values = Lines.ofOwn("the matching values", store.bytes(), store::input);
      return work.apply(job(request.on(List.of(first, values)), outputSharesScratch));
    }
  }

  /// `outcome` with the inputs as they were given.
  public Outcome ofInputs(Outcome outcome) {
    var inputs =
        new ArrayList<>(
            outcome.inputs().subList(0, others.isEmpty() ? outcome.inputs().size() : 1));
    inputs.addAll(others);
    return new Outcome(outcome.found(), List.copyOf(inputs), outcome.cost());
  }

  public LineJob job(Request<Lines> lines, boolean outputSharesScratch) {
    var resources = settings.resources();
    var smaller =
        new Settings(
            resources.withMemory(Math.min(MAX_MEMORY, resources.memory())),
            settings.scratch(),
            settings.scratchLimit());
    return new LineJob(lines, smaller, outputSharesScratch)
        .checkingKeys(RowsOfIntegers::requireSingleValues);
  }

  private static void requireSingleValues(LineBlock block) {
    for (int key = 0; key < block.count(); key++) {
      if (block.plainNumber(key) < 0 || (key > 0 && block.rowOf(key) == block.rowOf(key - 1))) {
        throw new BitsieveException(
            "%s: it holds more than one value, and %s need one for each row. Leave that out to get the values."
                .formatted(
                    block.place(key),
                    Caller.terms("--rows and --ordered", "rows() and ordered()")));
      }
    }
  }
}
