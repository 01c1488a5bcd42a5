package dev.bitsieve.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// Exact set operations on lines, for inputs of any size, within a memory budget (1 GB by default).
///
/// Equal lines have equal hashes, so they land in the same shard, and shards can be joined one at a
/// time. Matches are always confirmed on the bytes. A result holds each line once, in no promised
/// order. When scratch is short, it makes several passes over the inputs, which must then be files.
public final class LineSets {
  /// The budget unless another is given: 1 GB.
  public static final long DEFAULT_MEMORY = 1_000_000_000;

  private final LineOperation operation;
  private final List<Lines> inputs;
  private Resources resources =
      Resources.defaults().withMemory(Math.min(DEFAULT_MEMORY, Heap.usable()));
  private Path scratch = Scratch.defaultParent();
  private long scratchLimit = Long.MAX_VALUE;
  private LongFunction<LineHasher> hashes = LineHasher::ofRound;

  private LineSets(LineOperation operation, Lines... inputs) {
    this.operation = operation;
    this.inputs = List.of(inputs);
  }

  public static LineSets intersect(Lines a, Lines b) {
    return new LineSets(LineOperation.INTERSECT, a, b);
  }

  /// The lines of `a` that are not in `b`.
  public static LineSets subtract(Lines a, Lines b) {
    return new LineSets(LineOperation.SUBTRACT, a, b);
  }

  public static LineSets union(Lines a, Lines b) {
    return new LineSets(LineOperation.UNION, a, b);
  }

  public static LineSets distinct(Lines lines) {
    return new LineSets(LineOperation.DISTINCT, lines);
  }

  /// The lines that appear exactly once.
  public static LineSets once(Lines lines) {
    return new LineSets(LineOperation.ONCE, lines);
  }

  /// The most that the job allocates, such as `1G`. It takes less if the heap is smaller.
  public LineSets memory(String size) {
    return resources(resources.withMemory(size));
  }

  public LineSets threads(int threads) {
    return resources(resources.withThreads(threads));
  }

  public LineSets resources(Resources resources) {
    this.resources = resources;
    return this;
  }

  /// The folder for shards. By default it is the system's temporary one, unless that lies in RAM.
  public LineSets scratch(Path folder) {
    scratch = folder;
    return this;
  }

  /// The most scratch to use at once, such as `40G`. By default it is 90% of the free space.
  public LineSets scratchLimit(String size) {
    return scratchLimit(Quantities.parseBytes(size));
  }

  public LineSets scratchLimit(long bytes) {
    scratchLimit = bytes;
    return this;
  }

  LineSets hashes(LongFunction<LineHasher> hashOfRound) {
    hashes = hashOfRound;
    return this;
  }

  /// What to expect of [#run()], or of writing to another disk than the scratch.
  public LinePlan plan() {
    return planner(new ScratchSpace(scratch, scratchLimit), null).plan(1, 1);
  }

  /// What to expect of writing to `output`.
  public LinePlan plan(Path output) {
    return planner(new ScratchSpace(scratch, scratchLimit), output).plan(1, 1);
  }

  /// Counts the result without writing it.
  public LineReport run() {
    return run(null, null);
  }

  /// Writes a file that appears whole or not at all.
  public LineReport writeTo(Path file) {
    return OutputFile.ofLines(file).writeAndGet(out -> run(out, file));
  }

  public LineReport writeTo(OutputStream out) {
    return run(out, null);
  }

  /// The result, read as UTF-8 and sorted. For results that fit in memory.
  public List<String> toList() {
    var text = new ByteArrayOutputStream();
    writeTo(text);
    var lines = text.toString(UTF_8).split("\n", -1);
    return Arrays.stream(lines, 0, lines.length - 1).sorted().toList();
  }

  private Planner planner(ScratchSpace space, @Nullable Path output) {
    boolean shares = output != null && space.sharesDiskWith(output);
    return new Planner(operation, Sides.of(operation, inputs), Budget.of(resources), space, shares);
  }

  private LineReport run(@Nullable OutputStream out, @Nullable Path output) {
    try (var space = new ScratchSpace(scratch, scratchLimit)) {
      return Job.call(
          "Planning",
          0,
          Unit.BYTES,
          job -> {
            var planner = planner(space, output);
            var run =
                new Run(
                    operation,
                    planner.budget(),
                    space,
                    new ResultWriter(out),
                    new Tally(),
                    hashes,
                    job);
            int passes =
                Heap.allocate(
                    run.budget().resources().memory(),
                    () -> "This job's memory budget",
                    () -> makePasses(run, planner));
            return run.tally().report(run, inputs, passes);
          });
    }
  }

  /// Plans anew before each pass, since the result may have taken some of the disk.
  private static int makePasses(Run run, Planner planner) {
    var sides = planner.sides();
    int done = 0;
    int leastPasses = 1;
    for (long from = 0; from < HashRange.ALL; ) {
      double remaining = new HashRange(from, HashRange.ALL).share();
      var plan = planner.plan(remaining, leastPasses);
      var range = new HashRange(from, from + Math.ceilDiv(HashRange.ALL - from, plan.passes()));
      if (sides.canBeReadAgain()) {
        long toJoin = plan.inMemory() ? 0 : (long) (remaining * (double) sides.knownBytes());
        run.job()
            .expectMore(
                plan.passes() * sides.extent()
                    + (plan.screensFirst() ? sides.build().getFirst().extent().amount() : toJoin));
      }
      int total = done + plan.passes();
      var pass =
          new Pass(
              run,
              sides,
              range,
              plan,
              total > 1 ? " (pass " + (done + 1) + " of " + total + ")" : "");
      try {
        pass.shard();
      } catch (ScratchSpace.Full full) {
        if (!sides.canBeReadAgain()) {
          throw new BitsieveException(
              full.getMessage()
                  + " Or save the pipe to a file: several passes need an input that can be read again.",
              full);
        }
        leastPasses = 2 * plan.passes(); // the estimate was low, as it can be for a compressed file
        if (leastPasses > Planner.MAX_PASSES) {
          throw full;
        }
        continue;
      }
      pass.join();
      done++;
      leastPasses = Math.max(1, Math.min(leastPasses, plan.passes() - 1));
      from = range.to();
    }
    return done;
  }

  @Override
  public String toString() {
    return operation + " of " + inputs + ", not yet run: call plan(), run() or writeTo(file)";
  }
}
