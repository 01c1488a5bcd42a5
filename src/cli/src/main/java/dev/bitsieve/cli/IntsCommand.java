package dev.bitsieve.cli;

import dev.bitsieve.bitmap.IntegerFormat;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.input.Integers;
import dev.bitsieve.interop.RoaringFormat;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import java.io.File;
import java.io.OutputStream;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `bitsieve ints`.
@Command(
    name = "ints",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Set operations on unsigned 32-bit integers and IPv4 addresses.",
    description = {
      "",
      "  intersect A B            values in both",
      "  subtract A B             values of A that are not in B",
      "  union A B                values in either",
      "  distinct FILE            every value",
      "  once FILE                values that appear exactly once",
      "  contains FILE VALUE...   yes or no for each value",
      "",
      "Reads decimal text, addresses and CIDR ranges, .u32 files and Roaring bitmaps.",
      "A result is ascending, each value once.",
      ""
    })
final class IntsCommand extends SetCommand {
  enum Format {
    DECIMAL,
    IPV4,
    U32,
    ROARING
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "Of the result: decimal, ipv4, u32 or roaring. Default: by the ending .u32 or .roaring of -o, else decimal.")
  @Nullable Format format;

  @Override
  public Class<?> resultType() {
    return operation.equals("contains") ? Membership.class : IntegerSets.Report.class;
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console);
    if (operation.equals("contains")) {
      return contains(console, resources);
    }
    var sets = choose(console).scratch(scratch.folder(), scratch.limit);
    // Roaring bitmaps are held in memory beside the job's own.
    long held =
        operands.stream()
            .filter(InputOptions::isRoaring)
            .mapToLong(file -> 2 * new File(file).length())
            .sum();
    resources.require(held + 1, "Holding the Roaring bitmaps");
    long left = resources.memory() - held;
    if (format == null
        ? output.file != null && output.file.toString().endsWith(".roaring")
        : format == Format.ROARING) {
      sets.resources(resources.withMemory(Math.max(left / 2, left - 600_000_000)));
      Function<OutputStream, IntegerSets.Report> write = out -> RoaringFormat.write(sets, out);
      return output.deliver(
          console,
          file -> OutputFile.of(file, FileFormat.ROARING).writeAndGet(write),
          write,
          sets::run,
          IntegerSets.Report::count);
    }
    sets.resources(resources.withMemory(left));
    if (format != null) {
      sets.format(IntegerFormat.valueOf(format.name()));
    }
    return output.<IntegerSets.Report>deliver(
        console, sets::writeTo, sets::writeTo, sets::run, IntegerSets.Report::count);
  }

  private IntegerSets choose(Console console) {
    IntFunction<Integers> ofPair = i -> input.integers(operands(2).get(i), console);
    Supplier<Integers> only = () -> input.integers(operands(1).getFirst(), console);
    return switch (operation) {
      case "intersect" -> IntegerSets.intersect(ofPair.apply(0), ofPair.apply(1));
      case "subtract" -> IntegerSets.subtract(ofPair.apply(0), ofPair.apply(1));
      case "union" -> IntegerSets.union(ofPair.apply(0), ofPair.apply(1));
      case "distinct" -> IntegerSets.distinct(only.get());
      case "once" -> IntegerSets.once(only.get());
      default -> throw unknownOperation();
    };
  }

  private Membership contains(Console console, Resources resources) {
    if (operands.size() < 2) {
      throw new IllegalArgumentException("'ints contains' takes a file, then at least one value.");
    }
    var asked = operands.subList(1, operands.size());
    long[] values = asked.stream().mapToLong(Integers::parse).toArray();
    var found =
        IntegerSets.contains(input.integers(operands.getFirst(), console), resources, values);
    var text =
        IntStream.range(0, values.length)
            .mapToObj(
                i ->
                    asked.get(i)
                        + (Boolean.TRUE.equals(found.answers().get(values[i]))
                            ? "\tyes\n"
                            : "\tno\n"))
            .collect(Collectors.joining());
    Function<OutputStream, Membership> write =
        out -> {
          OutputOptions.print(out, text);
          return found;
        };
    return output.deliver(
        console,
        file -> OutputFile.of(file, FileFormat.TEXT).writeAndGet(write),
        write,
        () -> found,
        Membership::count);
  }
}
