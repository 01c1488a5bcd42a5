package dev.bitsieve.cli;

import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.support.ThreadLimit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `bitsieve bloom merge`.
@Command(
    name = "merge",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Unite saved filters, which must have been built with the same --filter, --n and --p.")
final class MergeCommand implements Action {
  @Parameters(arity = "1..*", paramLabel = "FILTER", description = "Filters of one format.")
  List<Path> parts = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILTER",
      description = "Where to save the union, which may be one of them; - for standard output.")
  Path file = Path.of("");

  @Option(names = "--keys", paramLabel = "TYPE", description = KeyType.OF_FOREIGN_FILTERS)
  @Nullable KeyType keyType;

  @Mixin ResourceOptions limits = new ResourceOptions();

  @Override
  public Class<?> resultType() {
    return Filter.class;
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console);
    var output = FilterFile.output(file, console);
    parts.forEach(part -> StandardOutput.requireApart(console, part.toString()));
    return ThreadLimit.within(
        resources.threads(),
        () -> {
          var union = FilterFile.open(parts.getFirst(), keyType);
          resources.require(2 * (union.filter().bits() / 8), "Holding two of these filters");
          parts.stream().skip(1).forEach(part -> merge(union, part));
          output.accept(union);
          return console instanceof Console.Terminal ? union.filter().toString() : union.filter();
        });
  }

  private void merge(FilterFile union, Path part) {
    if (!(union.filter() instanceof MutableFilter filter)) {
      throw new BitsieveException(
          "%s holds a %s, which cannot take more keys. Build one filter from all the keys."
              .formatted(parts.getFirst(), union.filter().getClass().getSimpleName()));
    }
    try {
      filter.merge(FilterFile.open(part, keyType).filter());
    } catch (IllegalArgumentException e) {
      throw new BitsieveException(
          "%s and %s: %s\nFilters can be merged if they were built with the same options, and the same --n, large enough for all their keys."
              .formatted(parts.getFirst(), part, e.getMessage()),
          e);
    }
  }
}
