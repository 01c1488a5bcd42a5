package dev.bitsieve.shard;

import dev.bitsieve.engine.hash.LineJob;
import dev.bitsieve.engine.hash.ResultForm;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Request;
import dev.bitsieve.sets.SetJob;
import dev.bitsieve.sets.Settings;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/// Exact set operations on lines, for inputs of any size, within a memory budget (1 GB by default).
///
/// Equal lines have equal hashes, so they land in the same shard, and shards can be joined one at a
/// time. Matches are always confirmed on the bytes. A result holds each line once, in no promised
/// order. When scratch is short, it makes several passes over the inputs, which must then be files.
public final class LineSets extends SetJob<LineSets, Lines, LineReport> {
  /// The budget unless another is given: 1 GB.
  public static final long DEFAULT_MEMORY = 1_000_000_000;

  private LineSets(Request<Lines> request, Settings settings) {
    super(request, settings);
  }

  public static LineSets of(Operation operation, List<Lines> inputs) {
    return new LineSets(Request.of(operation, inputs), defaults(defaultResources()));
  }

  static Resources defaultResources() {
    return Resources.defaults().withMemory(Math.min(DEFAULT_MEMORY, Heap.usable()));
  }

  public static LineSets intersect(Lines a, Lines... others) {
    return of(Operation.INTERSECT, listOf(a, others));
  }

  /// The lines of `a` that no other input has.
  public static LineSets subtract(Lines a, Lines... others) {
    return of(Operation.SUBTRACT, listOf(a, others));
  }

  public static LineSets union(Lines a, Lines... others) {
    return of(Operation.UNION, listOf(a, others));
  }

  public static LineSets distinct(Lines lines, Lines... more) {
    return of(Operation.DISTINCT, listOf(lines, more));
  }

  /// The lines that appear exactly once.
  public static LineSets once(Lines lines, Lines... more) {
    return of(Operation.ONCE, listOf(lines, more));
  }

  /// The lines that appear more than once.
  public static LineSets repeated(Lines lines, Lines... more) {
    return of(Operation.REPEATED, listOf(lines, more));
  }

  /// How many different lines are in exactly which of up to eight inputs.
  public static LineSets overlap(Lines a, Lines... others) {
    return of(Operation.OVERLAP, listOf(a, others));
  }

  /// How often each line appears. It is written as a count, a tab and the line; its `result()` is
  /// the lines alone.
  public static LineSets counts(Lines lines, Lines... more) {
    return of(Operation.COUNTS, listOf(lines, more));
  }

  /// Of `counts`, a job for just the lines that appear at least so many times.
  public LineSets min(long times) {
    return asking(request().withLeastCount(times));
  }

  /// Of `counts`, a job for just so many lines, the most frequent first. Ties go by their bytes.
  public LineSets top(long lines) {
    return asking(request().withTop(lines));
  }

  /// The keys of the result, read as UTF-8, and sorted unless an order was asked for. For results
  /// that fit in memory.
  public List<String> toList() {
    var lines = result().toList();
    return request().hasOrder() ? lines : lines.stream().sorted().toList();
  }

  @Override
  protected LineSets asking(Request<Lines> request) {
    return new LineSets(request, settings());
  }

  @Override
  protected Plan plan(Request<Lines> request, boolean outputSharesScratch) {
    return new LineJob(request, settings(), outputSharesScratch).plan();
  }

  @Override
  protected OutputFile outputNamed(Path file) {
    return new ResultForm(request()).outputNamed(file);
  }

  @Override
  protected Outcome write(Request<Lines> request, Output output) {
    return new LineJob(request, settings(), output.sharesScratch())
        .write(output.stream().orElseGet(OutputStream::nullOutputStream), output.format());
  }

  @Override
  protected Kept<Lines> keep(Request<Lines> request) {
    return new LineJob(request, settings(), true).keep();
  }

  @Override
  protected LineReport report(Outcome outcome, Duration time, Supplier<Kept<Lines>> kept) {
    return new LineReport(request().operation(), outcome, time, kept);
  }
}
