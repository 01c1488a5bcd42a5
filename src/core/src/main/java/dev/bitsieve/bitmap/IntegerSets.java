package dev.bitsieve.bitmap;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.engine.Store;
import dev.bitsieve.engine.dense.IntegerJob;
import dev.bitsieve.engine.dense.RowsOfIntegers;
import dev.bitsieve.engine.hash.LineJob;
import dev.bitsieve.engine.hash.ResultForm;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Request;
import dev.bitsieve.sets.SetJob;
import dev.bitsieve.sets.Settings;
import dev.bitsieve.support.OrderedOutput;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// Set operations on inputs of integers, within a memory budget. Results are ascending, each value
/// once, unless [#rows()] or [#ordered()] is asked for.
///
/// A small input is sorted. A large one fills bitmaps, piece by piece, in several passes over parts
/// of the range if the whole does not fit the budget.
public final class IntegerSets extends SetJob<IntegerSets, Integers, IntegerReport> {
  private Optional<IntegerFormat> format = Optional.empty();
  private long bound = Integers.RANGE;

  private IntegerSets(Request<Integers> request, Settings settings) {
    super(request, settings);
  }

  /// Whether it has this operation. It lacks only `counts`.
  public static boolean offers(Operation operation) {
    return operation != Operation.COUNTS;
  }

  public static IntegerSets of(Operation operation, List<Integers> inputs) {
    if (!offers(operation)) {
      throw new IllegalArgumentException(
          "Bitmaps count only up to 3. For exact counts, use "
              + Caller.terms("'lines counts'", "LineSets.counts")
              + ".");
    }
    return new IntegerSets(Request.of(operation, inputs), defaults(Resources.defaults()));
  }

  public static IntegerSets intersect(Integers a, Integers... others) {
    return of(Operation.INTERSECT, listOf(a, others));
  }

  /// The values of `a` that no other input has.
  public static IntegerSets subtract(Integers a, Integers... others) {
    return of(Operation.SUBTRACT, listOf(a, others));
  }

  public static IntegerSets union(Integers a, Integers... others) {
    return of(Operation.UNION, listOf(a, others));
  }

  public static IntegerSets distinct(Integers values, Integers... more) {
    return of(Operation.DISTINCT, listOf(values, more));
  }

  /// The values that appear exactly once.
  public static IntegerSets once(Integers values, Integers... more) {
    return of(Operation.ONCE, listOf(values, more));
  }

  /// The values that appear more than once.
  public static IntegerSets repeated(Integers values, Integers... more) {
    return of(Operation.REPEATED, listOf(values, more));
  }

  /// How many values are in exactly which of up to eight inputs.
  public static IntegerSets overlap(Integers a, Integers... others) {
    return of(Operation.OVERLAP, listOf(a, others));
  }

  /// Whether each of `wanted` is among `values`, by one scan and with no bitmap.
  public static Membership contains(Integers values, Resources resources, long... wanted) {
    return MembershipScan.run(
        values,
        resources,
        LongStream.of(wanted).map(Integers::checked).mapToObj(Long::toString).toList());
  }

  /// Whether `values` holds each of some addresses, such as `192.0.2.1`, or ranges, such as
  /// `192.0.2.0/24`.
  public static Membership contains(Integers values, Resources resources, List<String> wanted) {
    return MembershipScan.run(values, resources, wanted);
  }

  /// As [#contains(Integers, Resources, List)], with all cores and the whole heap.
  public static Membership contains(Integers values, String... wanted) {
    return contains(values, Resources.defaults(), List.of(wanted));
  }

  /// By default a `.u32` file is binary, and all else decimal.
  public IntegerSets format(IntegerFormat format) {
    this.format = Optional.of(format);
    return this;
  }

  /// Leaves out all values from `bound` on, and so spares the passes over them. It is a multiple of
  /// 2^22.
  public IntegerSets below(long bound) {
    if (bound < 1 || bound > Integers.RANGE || bound % IntegerJob.GRAIN != 0) {
      throw new IllegalArgumentException(
          "The bound must be a multiple of 4,194,304 up to 2^32, but is " + bound + ".");
    }
    this.bound = bound;
    return this;
  }

  /// Runs it, and returns the result as a bitmap of all 2^32 values, which takes 512 MiB beside the
  /// budget.
  public Bitmap toBitmap() {
    return keep().toBitmap();
  }

  /// Runs it, and gives `sink` the ascending result, one call at a time.
  public IntegerReport writeTo(Integers.Sink sink) {
    if (request().operation() == Operation.OVERLAP) {
      throw new IllegalArgumentException("overlap gives counts, not values. Write them as text.");
    }
    if (request().hasOrder()) {
      throw ascendingOnly("This format");
    }
    return perform(request -> dense(request).giveTo(sink, shownAs()));
  }

  private static IllegalArgumentException ascendingOnly(String what) {
    return new IllegalArgumentException(
        what
            + " holds ascending values, not rows or another order. Leave out "
            + Caller.terms("--rows or --ordered.", "rows() or ordered()."));
  }

  private IntegerJob dense(Request<Integers> request) {
    return new IntegerJob(request, settings(), bound);
  }

  private RowsOfIntegers rowsOf(Request<Integers> request) {
    if (bound < Integers.RANGE) {
      throw ascendingOnly("A result below a bound");
    }
    return new RowsOfIntegers(request, settings());
  }

  private IntegerFormat shownAs() {
    return format.orElse(IntegerFormat.DECIMAL);
  }

  @Override
  protected IntegerSets asking(Request<Integers> request) {
    var job = new IntegerSets(request, settings());
    job.format = format;
    job.bound = bound;
    return job;
  }

  @Override
  protected Plan plan(Request<Integers> request, boolean outputSharesScratch) {
    var rows = rowsOf(request);
    return request.hasOrder()
        ? rows.job(rows.onLines(), outputSharesScratch).plan()
        : dense(request).plan();
  }

  @Override
  protected OutputFile outputNamed(Path file) {
    if (request().shape() == Request.Shape.ROWS) {
      return new ResultForm(rowsOf(request()).onLines()).outputNamed(file);
    }
    return format.orElseGet(() -> IntegerFormat.of(file)) == IntegerFormat.U32
        ? OutputFile.of(file, FileFormat.U32)
        : OutputFile.of(file, FileFormat.TEXT, FileFormat.CSV, FileFormat.TSV);
  }

  @Override
  protected Outcome write(Request<Integers> request, Output output) {
    var chosen = output.format() == FileFormat.U32 ? IntegerFormat.U32 : shownAs();
    var out = output.stream().orElseGet(OutputStream::nullOutputStream);
    if (request.shape() == Request.Shape.ROWS) {
      if (format.isPresent()) {
        throw new IllegalArgumentException(
            "Rows are written as they are. Leave out " + Caller.terms("--format.", "format()."));
      }
      var rows = rowsOf(request);
      return rows.ofInputs(
          rows.run(output.sharesScratch(), job -> job.write(out, output.format())));
    }
    if (request.hasOrder() && chosen == IntegerFormat.CIDR) {
      throw ascendingOnly("A list of CIDR ranges");
    }
    if (output.format() == FileFormat.CSV || output.format() == FileFormat.TSV) {
      byte[] header = (chosen.heading() + "\n").getBytes(US_ASCII);
      new OrderedOutput(out).write(0, header, header.length);
    }
    if (request.hasOrder()) {
      var kept = keep(request);
      chosen.write(kept.keys(), out);
      return kept.outcome();
    }
    var job = dense(request);
    return output.stream().isEmpty() ? job.count(chosen) : job.write(out, chosen);
  }

  @Override
  protected Kept<Integers> keep(Request<Integers> request) {
    if (!request.hasOrder()) {
      return dense(request).keep(new Store(settings()), shownAs());
    }
    var rows = rowsOf(request);
    var lines = rows.run(true, LineJob::keep);
    return new Kept<>(
        rows.ofInputs(lines.outcome()),
        Integers.of(lines.keys()),
        List.of("value"),
        lines.rows(),
        Optional.empty());
  }

  @Override
  protected IntegerReport report(Outcome outcome, Duration time, Supplier<Kept<Integers>> kept) {
    return new IntegerReport(request().operation(), outcome, time, kept);
  }
}
