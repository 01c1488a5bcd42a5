package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.Passes;
import dev.bitsieve.engine.Store;
import dev.bitsieve.engine.Tally;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.engine.hash.result.CountedKeys;
import dev.bitsieve.engine.hash.result.Layout;
import dev.bitsieve.engine.hash.result.ResultWriter;
import dev.bitsieve.engine.hash.result.RowMarks;
import dev.bitsieve.engine.hash.result.SecondReading;
import dev.bitsieve.engine.hash.result.TopKeys;
import dev.bitsieve.engine.hash.sieve.Mesh;
import dev.bitsieve.engine.hash.sieve.Sieve;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Overlap;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Request;
import dev.bitsieve.sets.Settings;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// The way into the hash engine, for one run: turns a request into a join, and its findings into a
/// result.
///
/// Keys in no order come straight from the join's tables. For any other result the join marks row
/// numbers, and a second reading copies those rows or their keys, so that no row is ever spilled.
public final class LineJob {
  /// The hash of a later round is quicker on short lines, and this round is no level of shards.
  private static final int SIEVE_ROUND = -1;

  private final Request<Lines> request;
  private final ResultForm form;
  private final Settings settings;
  private final boolean outputSharesScratch;

  private final ScratchSpace scratch;
  private final Tally tally = new Tally();
  private final List<Lines> inputs;
  private LongFunction<LineHasher> hashes = LineHasher::ofRound;
  private Consumer<LineBlock> keyCheck = _ -> {};
  private Budget budget;
  private boolean isSifted;
  private int passes;

  public LineJob(Request<Lines> request, Settings settings, boolean outputSharesScratch) {
    this.request = request;
    this.settings = settings;
    this.outputSharesScratch = outputSharesScratch;
    form = new ResultForm(request);
    inputs = new ArrayList<>(form.inputs());
    long reading = inputs.stream().mapToLong(Lines::readingMemory).max().orElseThrow();
    budget =
        Budget.of(settings.resources(), reading, form.readsTwice() || request.top().isPresent());
    scratch = new ScratchSpace(settings.scratch(), settings.scratchLimit());
  }

  LineJob hashes(LongFunction<LineHasher> hashOfRound) {
    hashes = hashOfRound;
    return this;
  }

  /// Has `check` see each block whose rows are numbered.
  public LineJob checkingKeys(Consumer<LineBlock> check) {
    keyCheck = check;
    return this;
  }

  public Plan plan() {
    var sizes = new Sizes(inputs);
    return planner(joinOf(sizes), sizes).plan(1, 1);
  }

  /// Writes the result as text, or as the table that `format` names.
  public Outcome write(OutputStream out, FileFormat format) {
    var layout = form.layout(format, Layout.Counts.BEFORE_KEYS);
    return run(out, layout, OutputStream.nullOutputStream());
  }

  public Kept<Lines> keep() {
    var keys = new Store(settings);
    var counts = new Store(settings);
    var layout = form.layout(FileFormat.TEXT, Layout.Counts.APART);
    var outcome = keys.fill(() -> counts.fill(() -> run(keys.output(), layout, counts.output())));
    Supplier<LongStream> times = counts::longs;
    return form.kept(
        outcome,
        firstSide(),
        keys,
        Optional.of(times).filter(_ -> layout.counts() == Layout.Counts.APART));
  }

  private Outcome run(OutputStream out, Layout layout, OutputStream counts) {
    var writer = new ResultWriter(out, layout, counts, 2 * budget.limits().blockBytes());
    Function<Job, Outcome.Found> find =
        job -> {
          if (request.operation() == Operation.OVERLAP) {
            return overlap(job);
          }
          if (form.readsTwice()) {
            keepFirstSide(job);
          }
          writer.startWith(form.header(firstSide(), layout));
          writeResult(job, writer);
          return writer.found(form.unit());
        };
    try (scratch) {
      var found =
          Heap.allocate(
              budget.resources().memory(),
              () -> "This job's memory budget",
              () -> Job.call("Planning", 0, Unit.BYTES, find));
      return new Outcome(
          found,
          inputs.stream().map(tally::summaryOf).toList(),
          tally.cost(Plan.Method.HASHING, passes, budget.tableBytes(), scratch));
    }
  }

  private Outcome.Found overlap(Job job) {
    var total = new long[1 << inputs.size()];
    join(job, _ -> Findings.countingStates(total));
    return Outcome.Found.of("key", Overlap.of(inputs.stream().map(Lines::name).toList(), total));
  }

  /// Pins its files, and copies its pipes to scratch.
  private void keepFirstSide(Job job) {
    for (int i = 0; i < firstSide().size(); i++) {
      job.retitle("Keeping " + inputs.get(i).name() + " for a second reading");
      inputs.set(i, Store.rereadable(inputs.get(i), scratch));
    }
  }

  private void writeResult(Job job, ResultWriter writer) {
    if (request.top().isEmpty()) {
      find(job, writer, writer::buffer);
    } else {
      var top = new TopKeys(request.top().getAsLong(), budget.reserved(), scratch);
      find(job, writer, _ -> top);
      top.giveTo(writer.buffer(() -> {}));
    }
  }

  private void find(Job job, ResultWriter writer, Function<Runnable, CountedKeys> keys) {
    long least = request.leastCount();
    if (!form.readsTwice()) {
      join(job, payload -> Findings.ofKeys(payload, least, keys.apply(() -> {})));
      return;
    }
    var rule = form.rowRule();
    var marks = new RowMarks(request.operation() == Operation.COUNTS, budget.reserved(), scratch);
    var copier = new RowCopier(rule.keepsMarked(), writer);
    join(job, payload -> rule.findings(payload, least, marks), copier::newFindings);
    if (copier.hasCopied()) {
      return;
    }
    var reading = new SecondReading(Lines.concat(firstSide()), marks, job, budget.resources());
    Runnable copy =
        switch (form.kind()) {
          case ROWS -> () -> reading.copyRows(rule.keepsMarked(), writer);
          case RECORDS -> () -> reading.copyRecords(writer);
          case KEYS -> () -> reading.giveKeys(keys);
        };
    tally.time("copy", copy);
  }

  private void join(Job job, Function<Payload, Findings> findings) {
    join(job, findings, () -> findings.apply(Payload.ROW));
  }

  private void join(Job job, Function<Payload, Findings> findings, Supplier<Findings> copiers) {
    siftIfPlanned(job);
    var sizes = new Sizes(inputs);
    var join = joinOf(sizes);
    var run =
        new Run(
            budget,
            sizes,
            scratch,
            () -> findings.apply(join.payload()),
            copiers,
            keyCheck,
            tally,
            hashes,
            job);
    passes =
        Passes.run(new HashEngine(run, join, planner(join, sizes)), new KeyRange(0, KeyRange.ALL));
  }

  private void siftIfPlanned(Job job) {
    var sizes = new Sizes(inputs);
    var join = joinOf(sizes);
    var planner = planner(join, sizes);
    var plan = planner.plan(1, 1);
    if (plan.fingerprintBits() > 0) {
      planner
          .mesh(plan.passes())
          .ifPresent(mesh -> {
            long lines = sizes.of(join.sides()).orElseThrow().lines();
            job.expectMore((mesh.rounds() + 1) * join.extent() + mesh.printBytes(lines));
            tally.time("screen", () -> sift(mesh, job));
          });
    }
  }

  private void sift(Mesh mesh, Job job) {
    tally.holdOnly(budget.heldBytes() + mesh.bytesToRecord(inputs.size()));
    var sifted =
        new Sieve(mesh, hashes.apply(SIEVE_ROUND), budget.resources(), scratch, tally, job)
            .sift(inputs);
    if (sifted.isPresent()) {
      Collections.copy(inputs, sifted.get());
      budget = budget.less(mesh.bytesToSift(inputs.size()));
      isSifted = true;
    }
  }

  private List<Lines> firstSide() {
    return List.copyOf(request.operation().sides(inputs).getFirst());
  }

  private Join joinOf(Sizes sizes) {
    var sides = request.operation().sides(inputs);
    if (!form.readsTwice()) {
      return Join.of(request.operation(), sides, Join.Goal.KEYS, sizes);
    }
    return Join.of(form.rowRule().joined(), sides, form.rowRule().goal(), sizes);
  }

  private Planner planner(Join join, Sizes sizes) {
    return new Planner(join, sizes, budget, scratch, outputSharesScratch, isSifted);
  }
}
