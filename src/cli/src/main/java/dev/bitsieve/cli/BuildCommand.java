package dev.bitsieve.cli;

import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.interop.GuavaFormat;
import dev.bitsieve.interop.ParquetFormat;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.shard.LineSets;
import dev.bitsieve.support.ThreadLimit;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `bitsieve bloom build`.
@Command(
    name = "build",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Build a filter from the lines of a file, and save it.")
final class BuildCommand implements Action {
  static final class TypeNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(FilterType.values()).map(FilterType::toString).iterator();
    }
  }

  @Parameters(paramLabel = "FILE", description = "The keys; - for standard input.")
  String operand = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILTER",
      description = "Where to save it; - for standard output.")
  Path file = Path.of("");

  @Option(
      names = "--n",
      paramLabel = "KEYS",
      description = "The capacity. Default: the file's different lines, which are counted first.")
  @Nullable Long n;

  @Option(
      names = "--p",
      paramLabel = "RATE",
      description = "The false positive rate at capacity. Default: 0.01.")
  double p = 0.01;

  @Option(
      names = "--filter",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}. Default: classic.",
      completionCandidates = TypeNames.class)
  @Nullable FilterType type;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "bitsieve (default), guava or parquet.")
  FilterFile.Format format = FilterFile.Format.BITSIEVE;

  @Option(
      names = "--keys",
      paramLabel = "TYPE",
      description =
          "Read lines as text (default), integer (64 bits) or uuid; or as int32, for Guava's integerFunnel or such a Parquet column.")
  KeyType keyType = KeyType.TEXT;

  @Mixin InputOptions input = new InputOptions();
  @Mixin ResourceOptions limits = new ResourceOptions();
  @Mixin ScratchOptions scratch = new ScratchOptions();

  @Override
  public Class<?> resultType() {
    return Filter.class;
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console);
    var lines = input.lines(operand, console);
    var output = FilterFile.output(file, console);
    FilterFile.requireApart(file, lines);
    requireOptionsToAgree();
    var read = new AtomicReference<InputSummary>();
    var keys = Keys.of(lines, keyType.kind).whenRead(read::set);
    var capacity =
        new FilterType.Capacity(
            n == null ? OptionalLong.empty() : OptionalLong.of(n),
            () -> countDistinct(lines, resources));
    var filter = build(keys, capacity, resources);
    output.accept(new FilterFile(filter, format));
    return console instanceof Console.Terminal
        ? read.get() + "\n" + ThreadLimit.within(resources.threads(), filter::toString)
        : filter;
  }

  private void requireOptionsToAgree() {
    if (type != null && format != FilterFile.Format.BITSIEVE) {
      throw new IllegalArgumentException(
          "The " + format + " format has one type of filter, so leave out --filter.");
    }
    if (n != null && type != null && !type.adds()) {
      throw new IllegalArgumentException(
          "A " + type + " filter is sized by the keys that it is built from, so leave out --n.");
    }
    if (format == FilterFile.Format.GUAVA && keyType == KeyType.UUID) {
      throw new IllegalArgumentException("Guava has no funnel for UUIDs. Use --keys text.");
    }
  }

  private Filter build(Keys keys, FilterType.Capacity capacity, Resources resources) {
    if (format == FilterFile.Format.BITSIEVE) {
      try (var space = new ScratchSpace(scratch.folder(), scratch.limit)) {
        return Objects.requireNonNullElse(type, FilterType.CLASSIC)
            .build(keys, p, capacity, new Building(0, resources, space));
      }
    }
    Sizing.given().p(p); // to fail before the keys are counted
    MutableFilter filter =
        format == FilterFile.Format.PARQUET
            ? ParquetFormat.forCapacity(capacity.get(), p, keyType.parquetType)
            : keyType == KeyType.INT32
                ? GuavaFormat.forInt32(capacity.get(), p)
                : GuavaFormat.forCapacity(capacity.get(), p);
    filter.addAll(keys, resources);
    return filter;
  }

  private long countDistinct(Lines lines, Resources resources) {
    if (lines.size().isEmpty()) {
      throw new IllegalArgumentException(
          lines.name()
              + " is a pipe, so its keys cannot be counted first. Give --n, or a --filter that needs no count: growing, cuckoo, fuse or ribbon.");
    }
    var budget = resources.withMemory(Math.min(resources.memory(), LineSets.DEFAULT_MEMORY));
    return Math.max(
        1,
        LineSets.distinct(lines)
            .resources(budget)
            .scratch(scratch.folder())
            .scratchLimit(scratch.limit)
            .run()
            .count());
  }
}
