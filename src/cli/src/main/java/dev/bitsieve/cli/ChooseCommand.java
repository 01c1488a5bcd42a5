package dev.bitsieve.cli;

import dev.bitsieve.sweep.Advisor;
import dev.bitsieve.sweep.Ranking;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `bitsieve bloom choose`.
@Command(
    name = "choose",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Rank every kind of filter for a rate or a size. Prints CSV, best first.")
final class ChooseCommand implements Action {
  @Option(
      names = "--n",
      required = true,
      paramLabel = "KEYS",
      description = "Different keys, such as 1e6.")
  Long n = 1L;

  @Option(
      names = "--p",
      paramLabel = "RATE",
      description = "The highest false positive rate. The smallest filter wins.")
  @Nullable Double p;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "The most memory, such as 256MiB. With no --p, the lowest rate wins.")
  @Nullable Long size;

  @Option(names = "--removes", description = "Keys must be removable.")
  boolean removes;

  @Option(names = "--static", description = "All keys are known at the start: none is added later.")
  boolean isStatic;

  @Mixin ResourceOptions limits = new ResourceOptions();

  @Override
  public Class<?> resultType() {
    return Ranking.class;
  }

  @Override
  public Object run(Console console) {
    var advisor = Advisor.forKeys(n).resources(limits.resources(console));
    Optional.ofNullable(p).ifPresent(advisor::p);
    Optional.ofNullable(size).ifPresent(advisor::size);
    if (removes) {
      advisor.removes();
    }
    if (isStatic) {
      advisor.staticKeys();
    }
    var ranking = advisor.rank();
    OutputOptions.print(console, ranking.csv());
    return ranking;
  }
}
