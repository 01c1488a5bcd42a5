package dev.bitsieve.cli;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.input.Lines;
import dev.bitsieve.interop.GuavaFormat;
import dev.bitsieve.interop.ParquetFormat;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A saved filter, and the format that it was found in.
record FilterFile(Filter filter, Format format) {
  enum Format {
    BITSIEVE,
    GUAVA,
    PARQUET;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// The formats that do not record their kind of key need `keys`: a wrong guess would make the
  /// filter deny its own keys.
  static FilterFile open(Path file, @Nullable KeyType keys) {
    var format = formatOf(file);
    if (format == Format.BITSIEVE) {
      return new FilterFile(Filter.load(file), format);
    }
    if (keys == null) {
      throw new IllegalArgumentException(
          "%s is a %s filter, which does not record its kind of key. Give --keys. %s"
              .formatted(file, format, KeyType.OF_FOREIGN_FILTERS));
    }
    if (format == Format.PARQUET) {
      return new FilterFile(ParquetFormat.read(file, keys.parquetType), format);
    }
    return new FilterFile(
        keys == KeyType.INT32 ? GuavaFormat.readInt32(file) : GuavaFormat.read(file, keys.kind),
        format);
  }

  private static Format formatOf(Path file) {
    if (Filter.recognises(file)) {
      return Format.BITSIEVE;
    }
    if (GuavaFormat.recognises(file)) {
      return Format.GUAVA;
    }
    if (ParquetFormat.recognises(file)) {
      return Format.PARQUET;
    }
    throw new BitsieveException(
        file
            + " is not a whole filter file of bitsieve, Guava or Parquet. 'bloom build' makes one from keys.");
  }

  /// Checks `-o` before the work, and returns what saves a filter there.
  static Consumer<FilterFile> output(Path option, Console console) {
    if (OutputOptions.fileIn(option).isPresent()) {
      var file = OutputFile.of(option, FileFormat.SAVED);
      return saved -> file.write(saved::writeTo);
    }
    if (!(console instanceof Console.Terminal terminal)) {
      throw new IllegalArgumentException("A notebook has no standard output. Name a file.");
    }
    return saved -> {
      try {
        saved.writeTo(terminal.out());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /// Refuses an output that would take the place of the keys that it is made from.
  static void requireApart(Path option, Lines keys) {
    OutputOptions.fileIn(option)
        .ifPresent(output -> {
          keys.files().forEach(input -> OutputFile.requireApart(output, input));
          if (keys.files().isEmpty()) {
            OutputFile.requireApart(output, Path.of("/dev/stdin"));
          }
        });
  }

  private void writeTo(OutputStream out) throws IOException {
    switch (format) {
      case BITSIEVE -> filter.writeTo(out);
      case GUAVA -> GuavaFormat.write((BloomFilter) filter, out);
      case PARQUET -> ParquetFormat.write((BlockedBloomFilter) filter, out);
    }
  }
}
