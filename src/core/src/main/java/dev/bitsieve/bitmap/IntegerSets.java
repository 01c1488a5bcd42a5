package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Set operations on inputs of integers, within a memory budget. Results are ascending, each value
/// once.
///
/// A small input is sorted. A large one fills bitmaps, piece by piece, in several passes over parts
/// of the range if the whole does not fit the budget.
public final class IntegerSets {
  private static final long MIN_MEMORY = 16 << 20;

  private final IntegerOperation operation;
  private final List<Integers> inputs;
  private Resources resources = Resources.defaults();
  private Path scratch = Scratch.defaultParent();
  private long scratchLimit = Long.MAX_VALUE;
  private @Nullable IntegerFormat format;

  /// What a run found.
  ///
  /// @param first the smallest values of the result, up to ten
  public record Report(
      String operation,
      long count,
      List<Long> first,
      List<InputSummary> inputs,
      int passes,
      Duration time) {
    @Override
    public String toString() {
      return inputs.stream().map(input -> input + "\n").collect(Collectors.joining())
          + "%s: %s in %s%s"
              .formatted(
                  operation,
                  Quantities.count(count, "value"),
                  Quantities.duration(time),
                  passes > 1 ? ", " + passes + " passes" : "");
    }
  }

  private IntegerSets(IntegerOperation operation, Integers... inputs) {
    this.operation = operation;
    this.inputs = List.of(inputs);
  }

  public static IntegerSets intersect(Integers a, Integers b) {
    return new IntegerSets(IntegerOperation.INTERSECT, a, b);
  }

  /// The values of `a` that are not in `b`.
  public static IntegerSets subtract(Integers a, Integers b) {
    return new IntegerSets(IntegerOperation.SUBTRACT, a, b);
  }

  public static IntegerSets union(Integers a, Integers b) {
    return new IntegerSets(IntegerOperation.UNION, a, b);
  }

  public static IntegerSets distinct(Integers values) {
    return new IntegerSets(IntegerOperation.DISTINCT, values);
  }

  /// The values that appear exactly once.
  public static IntegerSets once(Integers values) {
    return new IntegerSets(IntegerOperation.ONCE, values);
  }

  /// Whether each of `wanted` is among `values`, by one scan and with no bitmap.
  public static Membership contains(Integers values, Resources resources, long... wanted) {
    return Membership.scan(values, resources, wanted);
  }

  /// The most that the job allocates, such as `256M`.
  public IntegerSets memory(String size) {
    return resources(resources.withMemory(size));
  }

  public IntegerSets resources(Resources resources) {
    this.resources = resources;
    return this;
  }

  /// Where a pipe or a text file is kept for later passes, and the most bytes that it may take
  /// there.
  public IntegerSets scratch(Path folder, long limit) {
    scratch = folder;
    scratchLimit = limit;
    return this;
  }

  /// By default a `.u32` file is binary, and all else decimal.
  public IntegerSets format(IntegerFormat format) {
    this.format = format;
    return this;
  }

  /// Writes a file that appears whole or not at all.
  public Report writeTo(Path file) {
    var chosen = format == null ? IntegerFormat.of(file) : format;
    var output =
        chosen == IntegerFormat.U32
            ? OutputFile.of(file, FileFormat.U32)
            : OutputFile.ofLines(file);
    return output.writeAndGet(out -> run(new ValueWriter(out, chosen)));
  }

  public Report writeTo(OutputStream out) {
    return run(new ValueWriter(out, format == null ? IntegerFormat.DECIMAL : format));
  }

  /// Counts the result without writing it.
  public Report run() {
    return run(new ValueWriter(null, IntegerFormat.DECIMAL));
  }

  private Report run(ValueWriter writer) {
    resources.require(MIN_MEMORY, "An operation on integers");
    long started = System.nanoTime();
    List<InputSummary> read;
    int passes = 1;
    if (SortedSweep.suits(inputs, resources)) {
      read = new SortedSweep(operation).run(inputs, resources, writer);
    } else {
      try (var space = new ScratchSpace(scratch, scratchLimit)) {
        var windows = new BitmapPasses(operation, resources);
        passes = windows.passes();
        read = windows.run(inputs, space, writer);
      }
    }
    return new Report(
        operation.toString(),
        writer.count(),
        writer.first(),
        read,
        passes,
        Duration.ofNanos(System.nanoTime() - started));
  }

  @Override
  public String toString() {
    return operation + " of " + inputs + ", not yet run: call run() or writeTo(file)";
  }
}
