package dev.bitsieve.cli;

import dev.bitsieve.sweep.Sweep;
import dev.bitsieve.sweep.SweepResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `bitsieve bloom sweep`.
@Command(
    name = "sweep",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Measure false positive rates beside theory, for every combination. Prints CSV.",
    description = "A LIST reads 4,8,16 or 1..12 or 0..100:25 or 1e3..1e6*10.")
final class SweepCommand implements Action {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Keys to measure with. Default: generated ones.")
  @Nullable String keys;

  @Option(
      names = "--n",
      paramLabel = "LIST",
      description = "Keys. Default: 1e5, or all those of FILE.")
  @Nullable String n;

  @Option(names = "--m", paramLabel = "LIST", description = "Bits.")
  @Nullable String m;

  @Option(
      names = "--bits-per-key",
      paramLabel = "LIST",
      description = "In place of --m. Default: 10.")
  @Nullable String bitsPerKey;

  @Option(
      names = "--p",
      paramLabel = "LIST",
      description = "In place of --m: size each filter for this false positive rate.")
  @Nullable String p;

  @Option(
      names = "--k",
      paramLabel = "LIST",
      description = "Bits set by each key. Default: the best.")
  @Nullable String k;

  @Option(
      names = "--filter",
      paramLabel = "NAMES",
      description = "classic (default), blocked, counting, growing, fuse, or all.")
  @Nullable String filter;

  @Option(
      names = "--hashing",
      paramLabel = "NAMES",
      description = "Of classic filters: default, double, textbook, guava.")
  @Nullable String hashing;

  @Option(
      names = "--probes",
      paramLabel = "COUNT",
      description = "For each setting, over all trials. Default: by --precision.")
  @Nullable Long probes;

  @Option(
      names = "--trials",
      paramLabel = "COUNT",
      description = "Filters built for each setting. Default: by --precision.")
  @Nullable Integer trials;

  @Option(
      names = "--precision",
      paramLabel = "SHARE",
      description = "Half-width of the intervals, as a share of the rate. Default: 0.05.")
  @Nullable Double precision;

  @Option(
      names = "--max-work",
      paramLabel = "COUNT",
      description = "Cap on the keys and probes of one setting. Default: 5e7.")
  @Nullable Long maxWork;

  @Option(names = "--seed", paramLabel = "SEED", description = "Default: 1.")
  @Nullable Long seed;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The table as .csv, or the chart as .png or .svg. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Mixin InputOptions input = new InputOptions();
  @Mixin ResourceOptions limits = new ResourceOptions();

  @Override
  public Class<?> resultType() {
    return SweepResult.class;
  }

  @Override
  public Object run(Console console) {
    var sweep = Sweep.bloom().resources(limits.resources(console));
    Optional.ofNullable(keys).ifPresent(file -> sweep.keys(input.lines(file, console)));
    Optional.ofNullable(n).ifPresent(sweep::n);
    Optional.ofNullable(m).ifPresent(sweep::m);
    Optional.ofNullable(bitsPerKey).ifPresent(sweep::bitsPerKey);
    Optional.ofNullable(p).ifPresent(sweep::p);
    Optional.ofNullable(k).ifPresent(sweep::k);
    Optional.ofNullable(filter).ifPresent(sweep::filter);
    Optional.ofNullable(hashing).ifPresent(sweep::hashing);
    Optional.ofNullable(probes).ifPresent(sweep::probes);
    Optional.ofNullable(trials).ifPresent(sweep::trials);
    Optional.ofNullable(precision).ifPresent(sweep::precision);
    Optional.ofNullable(maxWork).ifPresent(sweep::maxWork);
    Optional.ofNullable(seed).ifPresent(sweep::seed);
    var result = sweep.run();
    var outputs = files.stream().flatMap(file -> OutputOptions.fileIn(file).stream()).toList();
    outputs.forEach(result::writeTo);
    if (outputs.isEmpty() || outputs.size() < files.size()) {
      OutputOptions.print(console, result.csv());
    }
    return result;
  }
}
