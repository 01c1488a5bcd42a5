package dev.bitsieve.cli;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.interop.ParquetFormat;
import java.util.Locale;

/// How a command reads the lines of a file as keys.
enum KeyType {
  TEXT(KeyKind.TEXT, ParquetFormat.ColumnType.BYTE_ARRAY),
  INTEGER(KeyKind.INTEGER, ParquetFormat.ColumnType.INT64),
  INT32(KeyKind.INTEGER, ParquetFormat.ColumnType.INT32),
  UUID(KeyKind.UUID, ParquetFormat.ColumnType.UUID);

  static final String OF_FOREIGN_FILTERS =
      "What a Guava or Parquet filter holds: text, integer (longFunnel, INT64), int32 (integerFunnel, INT32, DATE as days) or uuid.";

  final KeyKind kind;
  final ParquetFormat.ColumnType parquetType;

  KeyType(KeyKind kind, ParquetFormat.ColumnType parquetType) {
    this.kind = kind;
    this.parquetType = parquetType;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
