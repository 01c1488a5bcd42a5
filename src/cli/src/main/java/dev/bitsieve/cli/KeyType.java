package dev.bitsieve.cli;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.interop.ParquetFormat;

/// How a command reads the lines of a file as keys.
enum KeyType {
  TEXT(KeyKind.TEXT, ParquetFormat.ColumnType.BYTE_ARRAY),
  INTEGER(KeyKind.INTEGER, ParquetFormat.ColumnType.INT64),
  INT32(KeyKind.INTEGER, ParquetFormat.ColumnType.INT32);

  final KeyKind kind;
  final ParquetFormat.ColumnType parquetType;

  KeyType(KeyKind kind, ParquetFormat.ColumnType parquetType) {
    this.kind = kind;
    this.parquetType = parquetType;
  }
}
