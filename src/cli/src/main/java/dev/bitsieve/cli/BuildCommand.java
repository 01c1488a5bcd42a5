package dev.bitsieve.cli;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FuseFilter;
import dev.bitsieve.bloom.GrowingFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.input.Lines;
import dev.bitsieve.interop.GuavaFormat;
import dev.bitsieve.interop.ParquetFormat;
import dev.bitsieve.job.Resources;
import dev.bitsieve.shard.LineSets;
import dev.bitsieve.sweep.FilterType;
import java.nio.file.Path;
import java.util.function.LongSupplier;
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
  @Parameters(paramLabel = "FILE", description = "The keys; - for standard input.")
  String operand = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILTER",
      description = "Where to save it.")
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
      description = "classic (default), blocked, counting, growing or fuse.")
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
          "Read lines as text (default), as integer, or as int32 for such a Parquet column.")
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
    var keys = Keys.of(lines, keyType.kind);
    if (type != null && format != FilterFile.Format.BITSIEVE) {
      throw new IllegalArgumentException(
          "The " + format + " format has one type of filter, so leave out --filter.");
    }
    var summary = new StringBuilder();
    Filter filter;
    if (type == FilterType.FUSE) {
      filter = FuseFilter.of(keys, p, 0, resources);
    } else {
      var mutable = empty(() -> n == null ? countDistinct(lines, resources) : n);
      summary.append(mutable.addAll(keys, resources)).append('\n');
      filter = mutable;
    }
    new FilterFile(filter, format).save(file);
    return console instanceof Console.Terminal ? summary.append(filter) : filter;
  }

  private MutableFilter empty(LongSupplier capacity) {
    return switch (format) {
      case GUAVA -> GuavaFormat.forCapacity(capacity.getAsLong(), p);
      case PARQUET -> ParquetFormat.forCapacity(capacity.getAsLong(), p, keyType.parquetType);
      case BITSIEVE ->
          switch (type) {
            case BLOCKED -> BlockedBloomFilter.forCapacity(capacity.getAsLong(), p);
            case COUNTING -> CountingBloomFilter.forCapacity(capacity.getAsLong(), p);
            case GROWING -> n == null ? GrowingFilter.withRate(p) : GrowingFilter.withRate(p, n, 0);
            case null, default -> BloomFilter.forCapacity(capacity.getAsLong(), p);
          };
    };
  }

  private long countDistinct(Lines lines, Resources resources) {
    if (lines.size().isEmpty()) {
      throw new IllegalArgumentException(
          lines.name()
              + " is a pipe, so its keys cannot be counted first. Give --n, or use --filter growing.");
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
