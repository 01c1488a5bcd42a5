package dev.bitsieve.cli;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.interop.GuavaFormat;
import dev.bitsieve.interop.ParquetFormat;
import dev.bitsieve.job.BitsieveException;
import java.nio.file.Path;
import java.util.Locale;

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

  /// `keys` is used for the formats that do not record their kind of key.
  static FilterFile open(Path file, KeyType keys) {
    if (SavedReader.recognises(file)) {
      return new FilterFile(Filter.load(file), Format.BITSIEVE);
    }
    if (GuavaFormat.recognises(file)) {
      return new FilterFile(GuavaFormat.read(file, keys.kind), Format.GUAVA);
    }
    if (ParquetFormat.recognises(file)) {
      return new FilterFile(ParquetFormat.read(file, keys.parquetType), Format.PARQUET);
    }
    throw new BitsieveException(
        file
            + " is not a whole filter file of bitsieve, Guava or Parquet. 'bloom build' makes one from keys.");
  }

  boolean knowsItsKeys() {
    return format == Format.BITSIEVE;
  }

  void save(Path file) {
    switch (format) {
      case BITSIEVE -> filter.save(file);
      case GUAVA -> GuavaFormat.write((BloomFilter) filter, file);
      case PARQUET -> ParquetFormat.write((BlockedBloomFilter) filter, file);
    }
  }
}
