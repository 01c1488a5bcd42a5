package dev.bitsieve.cli;

import dev.bitsieve.bitmap.IntegerReport;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.interop.RoaringFormat;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `bitsieve ints`.
@Command(
    name = "ints",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Set operations on unsigned 32-bit integers and IPv4 addresses.")
final class IntsCommand extends SetCommand {
  private static final Usage CONTAINS =
      new Usage("contains", "FILE VALUE...", "yes or no for each value; for a range, also partly");

  enum Format {
    DECIMAL,
    IPV4,
    CIDR,
    U32,
    ROARING
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "Of the result: decimal, ipv4, cidr, u32 or roaring. Default: by the ending .u32 or .roaring of -o, else decimal.")
  @Nullable Format format;

  @Override
  List<Usage> usages() {
    var offered = Stream.of(Operation.values()).filter(IntegerSets::offers).map(Usage::of);
    return Stream.concat(offered, Stream.of(CONTAINS)).toList();
  }

  @Override
  String notes() {
    return "Reads decimal text, addresses, ranges, .u32 files and saved or Roaring bitmaps.%nA result is ascending, each value once; -o map.png draws it.";
  }

  @Override
  Class<?> reportType() {
    return IntegerReport.class;
  }

  @Override
  public Class<?> resultType() {
    return operation.equals(CONTAINS.name()) ? Membership.class : super.resultType();
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console);
    if (operation.equals(CONTAINS.name())) {
      return contains(console, resources);
    }
    var job = configured(IntegerSets.of(chosen(), input.integers(operands, console)), resources);
    var map =
        OutputOptions.fileIn(output.file)
            .filter(file -> FileFormat.named(file).equals(Optional.of(FileFormat.PNG)));
    if (map.isPresent() && !planOnly && format != Format.U32 && format != Format.ROARING) {
      var report = ResultMap.write(job, format == Format.IPV4 || format == Format.CIDR, map.get());
      OutputOptions.print(console, output.countOnly ? report.count() + "\n" : "");
      return report;
    }
    if (wantsRoaring() && !planOnly) {
      Function<OutputStream, IntegerReport> write = out -> RoaringFormat.write(job, out);
      return output.deliver(
          console,
          file -> OutputFile.of(file, FileFormat.ROARING).writeAndGet(write),
          write,
          output.countOnly ? job::run : job::keep,
          IntegerReport::count);
    }
    return deliver(
        format == null || format == Format.ROARING
            ? job
            : job.format(IntegerFormat.valueOf(format.name())),
        console);
  }

  private boolean wantsRoaring() {
    var named = OutputOptions.fileIn(output.file).flatMap(FileFormat::named);
    return format == null
        ? named.equals(Optional.of(FileFormat.ROARING))
        : format == Format.ROARING;
  }

  private Membership contains(Console console, Resources resources) {
    if (operands.size() < 2) {
      throw new IllegalArgumentException("'ints contains' takes a file, then at least one value.");
    }
    if (rows || ordered || planOnly || format != null) {
      throw new IllegalArgumentException(
          "'ints contains' only answers, so it takes none of --rows, --ordered, --plan and --format.");
    }
    var values = input.integers(operands.getFirst(), console);
    Supplier<Membership> scan =
        () -> IntegerSets.contains(values, resources, operands.subList(1, operands.size()));
    Function<OutputStream, Membership> write =
        out -> {
          var found = scan.get();
          var lines =
              found.answers().stream().map(answer -> answer.asked() + "\t" + answer.word() + "\n");
          OutputOptions.print(out, lines.collect(Collectors.joining()));
          return found;
        };
    return output.deliver(
        console,
        file -> OutputFile.of(file, FileFormat.TEXT).writeAndGet(write),
        write,
        scan,
        Membership::count);
  }
}
