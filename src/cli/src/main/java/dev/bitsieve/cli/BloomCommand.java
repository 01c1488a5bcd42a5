package dev.bitsieve.cli;

import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.display.FilterCards;
import dev.bitsieve.job.Quantities;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `bitsieve bloom`.
@Command(
    name = "bloom",
    header = "Choose, size, measure, build and ask filters.",
    subcommands = {
      BloomCommand.Size.class,
      ChooseCommand.class,
      SweepCommand.class,
      BuildCommand.class,
      QueryCommand.class,
      MergeCommand.class,
      BloomCommand.Describe.class
    })
final class BloomCommand {
  @Command(
      name = "size",
      sortOptions = false,
      header = "Solve for the rest from any two of n, p and m, by the exact rate.",
      footer = "To size a filter for the keys of a file: bitsieve bloom sweep FILE --p 0.01")
  static final class Size implements Action {
    @Option(names = "--n", paramLabel = "KEYS", description = "Different keys, such as 1e6.")
    @Nullable Long n;

    @Option(
        names = "--p",
        paramLabel = "RATE",
        description = "The highest false positive rate, such as 0.01.")
    @Nullable Double p;

    @Option(
        names = "--m",
        paramLabel = "BITS",
        converter = BitsOrSize.class,
        description = "The filter's bits, or a size such as 256MiB.")
    @Nullable Long m;

    @Option(
        names = "--size",
        paramLabel = "SIZE",
        converter = ByteSize.class,
        description = "In place of --m: its bytes, such as 256MiB.")
    @Nullable Long bytes;

    @Option(
        names = "--k",
        paramLabel = "K",
        description = "Bits set by each key. Default: the best.")
    @Nullable Integer k;

    @Option(
        names = "--bits-per-key",
        paramLabel = "BITS",
        description = "With --n, in place of --m.")
    @Nullable Double bitsPerKey;

    @Override
    public Class<?> resultType() {
      return Sizing.Solution.class;
    }

    @Override
    public Object run(Console console) {
      var sizing = Sizing.given();
      Optional.ofNullable(n).ifPresent(sizing::n);
      Optional.ofNullable(p).ifPresent(sizing::p);
      Optional.ofNullable(m).ifPresent(sizing::m);
      Optional.ofNullable(k).ifPresent(sizing::k);
      if (Stream.of(m, bytes, bitsPerKey).filter(Objects::nonNull).count() > 1) {
        throw new IllegalArgumentException("Give only one of --m, --size and --bits-per-key.");
      }
      Optional.ofNullable(bytes).map(Quantities::bitsIn).ifPresent(sizing::m);
      if (bitsPerKey != null) {
        if (n == null) {
          throw new IllegalArgumentException("--bits-per-key goes with --n.");
        }
        sizing.m(Math.round(bitsPerKey * (double) n));
      }
      var size = sizing.solve();
      var text =
          String.format(
              Locale.ROOT,
              "n\t%d\nm\t%d\nk\t%d\np\t%.6g\nbits_per_key\t%.4g\nbytes\t%d\n",
              size.n(),
              size.m(),
              size.k(),
              size.rate(),
              size.bitsPerKey(),
              Math.ceilDiv(size.m(), 8));
      return new Answer(size, text).shownOn(console);
    }
  }

  static final class BitsOrSize implements CommandLine.ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return Cli.convert(text, Quantities::parseBits);
    }
  }

  @Command(name = "info", header = "Describe a filter that bitsieve, Guava or Parquet saved.")
  static final class Describe implements Action {
    @Parameters(paramLabel = "FILTER", description = "The filter's file.")
    Path file = Path.of("");

    @Option(names = "--keys", paramLabel = "TYPE", description = KeyType.OF_FOREIGN_FILTERS)
    @Nullable KeyType keyType;

    @Override
    public Class<?> resultType() {
      return Filter.class;
    }

    @Override
    public Object run(Console console) {
      // A notebook keeps the filter, and could go on to ask it.
      var keys = keyType == null && console instanceof Console.Terminal ? KeyType.TEXT : keyType;
      var saved = FilterFile.open(file, keys);
      var kind = saved.filter().keyKind().map(KeyKind::plural).orElse("none yet");
      var card =
          FilterCards.figures(saved.filter())
              .figure(
                  "Kind of key",
                  saved.format() == FilterFile.Format.BITSIEVE ? kind : "not recorded")
              .figure("Format", saved.format().toString());
      return new Answer(saved.filter(), card + "\n").shownOn(console);
    }
  }
}
