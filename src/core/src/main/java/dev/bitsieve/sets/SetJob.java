package dev.bitsieve.sets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// A set operation that has not run yet: what `LineSets` and `IntegerSets` have in common.
///
/// A setting, such as [#memory], changes this job and returns it. What changes the result, such as
/// [#rows()], gives a new job. Nothing is read until it is planned, run, written or kept.
///
/// @param <J> the kind of job
/// @param <T> the kind of its inputs and of its result
/// @param <R> the kind of its report
public abstract class SetJob<J extends SetJob<J, T, R>, T, R extends Report<T>> {
  private final Request<T> request;
  private Settings settings;

  /// Where a result is written.
  ///
  /// @param format what the name of the output asks for
  /// @param sharesScratch whether it takes from the same disk as the scratch
  protected record Output(Optional<OutputStream> stream, FileFormat format, boolean sharesScratch) {
    public static final Output NONE = new Output(Optional.empty(), FileFormat.TEXT, false);
  }

  protected SetJob(Request<T> request, Settings settings) {
    this.request = request;
    this.settings = settings;
  }

  protected static Settings defaults(Resources resources) {
    return new Settings(resources, Scratch.defaultParent(), Long.MAX_VALUE);
  }

  protected static <T> List<T> listOf(T first, T[] more) {
    return Stream.concat(Stream.of(first), Stream.of(more)).toList();
  }

  /// A job with these settings that asks for something else.
  protected abstract J asking(Request<T> request);

  protected abstract Plan plan(Request<T> request, boolean outputSharesScratch);

  /// Checks that the result can be what the name of `file` says.
  protected abstract OutputFile outputNamed(Path file);

  protected abstract Outcome write(Request<T> request, Output output);

  protected abstract Kept<T> keep(Request<T> request);

  protected abstract R report(Outcome outcome, Duration time, Supplier<Kept<T>> kept);

  public final Request<T> request() {
    return request;
  }

  public final Settings settings() {
    return settings;
  }

  @SuppressWarnings("unchecked") // J is this class
  public final J settings(Settings settings) {
    this.settings = settings;
    return (J) this;
  }

  /// The most that the job allocates, such as `1G`.
  public final J memory(String size) {
    return resources(settings.resources().withMemory(size));
  }

  public final J threads(int threads) {
    return resources(settings.resources().withThreads(threads));
  }

  public final J resources(Resources resources) {
    return settings(new Settings(resources, settings.scratch(), settings.scratchLimit()));
  }

  /// The folder for temporary files. By default it is the system's, unless that lies in RAM.
  public final J scratch(Path folder) {
    return settings(new Settings(settings.resources(), folder, settings.scratchLimit()));
  }

  /// The most scratch to use at once, such as `40G`. By default it is 90% of the free space.
  public final J scratchLimit(String size) {
    return scratchLimit(Quantities.parseBytes(size));
  }

  public final J scratchLimit(long bytes) {
    return settings(new Settings(settings.resources(), settings.scratch(), bytes));
  }

  /// A job for the whole rows, byte for byte, in their order and under their header.
  ///
  /// `intersect`, `subtract`, `once` and `repeated` give every row whose key is in their result;
  /// `distinct` and `union` give the first for each key. A row with no key matches nothing, so
  /// `subtract`, `distinct` and `union` keep it. Its [#result()] is read by the same column.
  public final J rows() {
    return asking(request.as(Request.Shape.ROWS));
  }

  /// A job for the keys in the order of their first appearance.
  public final J ordered() {
    return asking(request.as(Request.Shape.ORDERED));
  }

  /// What to expect of [#run()], or of writing to another disk than the scratch. Of an intersection
  /// of more than eight inputs, it describes the first eight.
  public final Plan plan() {
    return plan(firstEight(), false);
  }

  /// What to expect of writing to `output`.
  public final Plan plan(Path output) {
    return plan(firstEight(), sharesScratch(output));
  }

  /// Counts the result without writing it.
  public final R run() {
    return write(Output.NONE);
  }

  /// Writes a file that appears whole or not at all, in the format that its name asks for.
  public final R writeTo(Path file) {
    var output =
        request.operation() == Operation.OVERLAP
            ? OutputFile.of(file, FileFormat.TEXT, FileFormat.CSV, FileFormat.TSV)
            : outputNamed(file);
    return output.writeAndGet(
        out -> write(new Output(Optional.of(out), output.format(), sharesScratch(file))));
  }

  public final R writeTo(OutputStream out) {
    return write(new Output(Optional.of(out), FileFormat.TEXT, false));
  }

  /// Runs it, and returns a report that holds the whole result: in memory if it is small, and
  /// otherwise in scratch, which is freed once nothing refers to it.
  public final R keep() {
    if (request.operation() == Operation.OVERLAP) {
      return run();
    }
    var kept = new ArrayList<Kept<T>>(1);
    return perform(
        few -> {
          kept.add(keep(few));
          return kept.getFirst().outcome();
        },
        _ -> kept::getFirst);
  }

  /// Runs it, and returns the whole result as the input of another job or of a filter.
  public final T result() {
    return keep().result();
  }

  private R write(Output output) {
    if (request.operation() != Operation.OVERLAP) {
      return perform(few -> write(few, output));
    }
    var report = perform(few -> write(few, Output.NONE));
    output.stream.ifPresent(out -> writeOverlap(report.overlap(), out, output.format));
    return report;
  }

  private static void writeOverlap(Overlap overlap, OutputStream out, FileFormat format) {
    char separator = format == FileFormat.CSV ? ',' : '\t';
    var header = format == FileFormat.TEXT ? "" : "inputs" + separator + "keys\n";
    try {
      out.write((header + overlap.lines(separator)).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Does `work`, which does not keep the result.
  protected final R perform(Function<Request<T>, Outcome> work) {
    var again = asking(request);
    return perform(work, first -> () -> sameAs(first.found(), again.keep()));
  }

  private Kept<T> sameAs(Outcome.Found first, R second) {
    if (first.count() != second.count() || first.checksum() != second.checksum()) {
      throw new BitsieveException(
          "The result was not kept, and the inputs have changed since, so it cannot be made again. Read the file that was written.");
    }
    return second.kept();
  }

  /// A state has room for eight sides, so any more of an intersection are first made one.
  private R perform(
      Function<Request<T>, Outcome> work, Function<Outcome, Supplier<Kept<T>>> keeper) {
    long started = System.nanoTime();
    Outcome outcome;
    if (request.sides().size() <= Operation.MAX_SIDES) {
      outcome = work.apply(request);
    } else {
      int last = Operation.MAX_SIDES - 1;
      var inputs = request.inputs();
      var rest =
          asking(Request.of(Operation.INTERSECT, inputs.subList(last, inputs.size()))).keep();
      var few = Stream.concat(inputs.stream().limit(last), Stream.of(rest.result())).toList();
      var own = work.apply(request.on(few));
      var read = Stream.concat(own.inputs().stream().limit(last), rest.inputs().stream()).toList();
      outcome = new Outcome(own.found(), read, own.cost());
    }
    return report(outcome, Duration.ofNanos(System.nanoTime() - started), keeper.apply(outcome));
  }

  private Request<T> firstEight() {
    return request.sides().size() <= Operation.MAX_SIDES
        ? request
        : request.on(request.inputs().subList(0, Operation.MAX_SIDES));
  }

  private boolean sharesScratch(Path output) {
    return new ScratchSpace(settings.scratch(), settings.scratchLimit()).sharesDiskWith(output);
  }

  @Override
  public String toString() {
    return "%s of %s, not yet run: call plan(), run(), result() or writeTo(file)"
        .formatted(request.operation(), request.inputs());
  }
}
