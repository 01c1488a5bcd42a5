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
  /// As Guava's `BloomFilter`. It has no seed.
  GUAVA(4),
  /// As Parquet's split-block filter for a text or INT64 column. It has no seed.
  PARQUET(5),
  /// As Parquet's split-block filter for an INT32 column.
  PARQUET_INT32(6);

  final int savedCode;

  Hashing(int savedCode) {
    this.savedCode = savedCode;
  }

  boolean isParquet() {
    return this == PARQUET || this == PARQUET_INT32;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
