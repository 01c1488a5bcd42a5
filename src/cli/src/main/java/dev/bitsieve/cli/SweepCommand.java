package dev.bitsieve.cli;

import dev.bitsieve.input.Lines;
import dev.bitsieve.sweep.ChartType;
import dev.bitsieve.sweep.Sweep;
import dev.bitsieve.sweep.SweepResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
      names = "--absent",
      paramLabel = "FILE",
      description = "Real keys to probe with, read as FILE is. Those in FILE are left out.")
  @Nullable String absent;

  @Option(
      names = "--keys",
      paramLabel = "TYPE",
      description = "text (default with FILE), integer or uuid.")
  @Nullable KeyType keyType;

  @Option(
      names = "--n",
      paramLabel = "LIST",
      description = "Keys. Default: 1e5, or all those of FILE.")
  @Nullable String n;

  @Option(names = "--m", paramLabel = "LIST", description = "Bits, or sizes such as 1MiB.")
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
      description = "${COMPLETION-CANDIDATES}, or all. Default: classic.",
      completionCandidates = BuildCommand.TypeNames.class)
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
  @Nullable Long trials;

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
      description =
          "The table as .csv or .tsv, or the chart as .png, .svg or .pdf. May be repeated.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--chart",
      paramLabel = "CHART",
      description = "${COMPLETION-CANDIDATES}. Default: by what the sweep varies.")
  @Nullable ChartType chart;

  @Mixin InputOptions input = new InputOptions();
  @Mixin ResourceOptions limits = new ResourceOptions();
  @Mixin ScratchOptions scratch = new ScratchOptions();

  @Override
  public Class<?> resultType() {
    return SweepResult.class;
  }

  @Override
  public Object run(Console console) {
    var sweep =
        Sweep.bloom()
            .resources(limits.resources(console))
            .scratch(scratch.folder())
            .scratchLimit(scratch.limit);
    if (keys == null && absent != null) {
      throw new IllegalArgumentException("--absent goes with real keys. Give those too, as FILE.");
    }
    var operands = Stream.of(keys, absent).filter(Objects::nonNull).toList();
    var inputs = operands.isEmpty() ? List.<Lines>of() : input.lines(operands, console);
    inputs.stream().limit(1).forEach(sweep::keys);
    inputs.stream().skip(1).forEach(sweep::absent);
    var outputs = checkedOutputs(inputs, console);
    Optional.ofNullable(keyType).ifPresent(type -> sweep.keys(type.kind));
    Optional.ofNullable(chart).ifPresent(sweep::chart);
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
    outputs.forEach(result::writeTo);
    if (outputs.isEmpty() || outputs.size() < files.size()) {
      OutputOptions.print(console, result.csv());
    }
    return result;
  }

  private List<Path> checkedOutputs(List<Lines> inputs, Console console) {
    var outputs = files.stream().flatMap(file -> OutputOptions.fileIn(file).stream()).toList();
    boolean draws = false;
    for (var file : outputs) {
      draws |= SweepResult.takesChart(file);
      inputs.forEach(lines -> FilterFile.requireApart(file, lines));
    }
    if (chart != null && !draws && console instanceof Console.Terminal) {
      throw new IllegalArgumentException(
          "--chart needs a file to draw in. Add one, as in -o sweep.png.");
    }
    return outputs;
  }
}
