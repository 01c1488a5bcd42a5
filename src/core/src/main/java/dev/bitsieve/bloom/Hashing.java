package dev.bitsieve.bloom;

import java.util.Locale;

/// How a key becomes places in a filter.
public enum Hashing {
  /// One 64-bit hash, remixed for each place. Its measured rate matches theory at every size.
  DEFAULT(1),
  /// Places `(h1 + i * h2) mod m`. Its rate cannot go below about n/m^2.
  DOUBLE(2),
  /// BKDR, DJB and AP, each mod m, so k is at most 3. It has no seed.
  TEXTBOOK(3),
  /// As Guava's `BloomFilter` with `stringFunnel(UTF_8)` or `longFunnel()`. It has no seed.
  GUAVA(4),
  /// As Parquet's split-block filter for a text or INT64 column. It has no seed.
  PARQUET(5),
  /// As Parquet's split-block filter for an INT32 column.
  PARQUET_INT32(6),
  /// As Guava's `BloomFilter` with `integerFunnel()`.
  GUAVA_INT32(7);

  final int savedCode;

  Hashing(int savedCode) {
    this.savedCode = savedCode;
  }

  /// Whether it is one of Guava's.
  public boolean isGuava() {
    return this == GUAVA || this == GUAVA_INT32;
  }

  /// Whether it is one of Parquet's.
  public boolean isParquet() {
    return this == PARQUET || this == PARQUET_INT32;
  }

  boolean takesOnlyIntegers() {
    return this == PARQUET_INT32 || this == GUAVA_INT32;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
