package dev.bitsieve.interop.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Scan;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import dev.hardwood.reader.Validity;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One column's values for a stretch of rows, which it spells as a CSV export of them would.
final class ColumnValues {
  /// Appends the value at an index.
  private interface Speller {
    void append(int index, Batch batch);
  }

  /// A list or an optional group around the values. Only a list has offsets.
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Layer(Validity present, int @Nullable [] offsets) {}

  private static final byte[] NULL = "NULL".getBytes(UTF_8);

  final int rows;

  /// About the bytes of all its text.
  final long bytes;

  private final List<Layer> layers;
  private final boolean isNested;
  private final Validity present;
  private final Speller speller;
  private final boolean isNumber;
  // The bytes and offsets of plain text, and otherwise empty.
  private final byte[] text;
  private final int[] offsets;

  /// Takes the reader's current batch, whose arrays the library does not use again.
  ColumnValues(ColumnReader reader) {
    rows = reader.getRecordCount();
    present = reader.getLeafValidity();
    layers =
        IntStream.range(0, reader.getLayerCount())
            .mapToObj(
                i ->
                    new Layer(
                        reader.getLayerValidity(i),
                        reader.getLayerKind(i) == LayerKind.REPEATED
                            ? reader.getLayerOffsets(i)
                            : null))
            .toList();
    isNested = !layers.isEmpty();
    speller = spellerOf(reader, reader.getColumnSchema().logicalType());
    boolean hasBytes = reader.getColumnSchema().type() == PhysicalType.BYTE_ARRAY;
    var schema = reader.getColumnSchema();
    boolean isText =
        hasBytes && !isNested && Spelling.ofBytes(schema.type(), schema.logicalType()) == null;
    isNumber =
        !isNested && (schema.type() == PhysicalType.INT32 || schema.type() == PhysicalType.INT64);
    text = isText ? reader.getBinaryValues() : new byte[0];
    offsets = isText ? reader.getBinaryOffsets() : new int[0];
    bytes =
        rows
            + (hasBytes
                ? reader.getBinaryOffsets()[reader.getValueCount()]
                : 12L * reader.getValueCount());
  }

  /// Whether no value of these rows can hold a line break. One search of them all is far quicker
  /// than one of each.
  boolean arePlain(int from, int to) {
    return isNumber
        || (offsets.length > to
            && offsets[to] + Long.BYTES <= text.length
            && !Scan.holdsAtMost(text, '\r', offsets[from], offsets[to]));
  }

  /// Appends a row's value, which is nothing for a null.
  void append(int row, Batch batch) {
    if (isNested) {
      append(0, row, batch, false);
    } else if (present.isNotNull(row)) {
      speller.append(row, batch);
    }
  }

  private void append(int depth, int index, Batch batch, boolean isInList) {
    int[] items = depth < layers.size() ? layers.get(depth).offsets : null;
    if ((depth == layers.size() ? present : layers.get(depth).present).isNull(index)) {
      batch.append(NULL, 0, isInList ? NULL.length : 0);
    } else if (depth == layers.size()) {
      appendLeaf(index, batch, isInList);
    } else if (items != null) {
      batch.append('[');
      for (int item = items[index]; item < items[index + 1]; item++) {
        text(item > items[index] ? ", " : "", batch);
        append(depth + 1, item, batch, true);
      }
      batch.append(']');
    } else {
      append(depth + 1, index, batch, isInList);
    }
  }

  private void appendLeaf(int index, Batch batch, boolean isInList) {
    int start = batch.free();
    speller.append(index, batch);
    if (isInList) {
      ParquetRecords.quoteIfNeeded(start, batch);
    }
  }

  private static Speller spellerOf(ColumnReader reader, @Nullable LogicalType type) {
    return switch (reader.getColumnSchema().type()) {
      case BOOLEAN -> {
        boolean[] values = reader.getBooleans();
        yield (i, batch) -> text(Boolean.toString(values[i]), batch);
      }
      case INT32 -> {
        int[] values = reader.getInts();
        long mask =
            type instanceof LogicalType.IntType whole && !whole.isSigned() ? 0xFFFFFFFFL : -1;
        yield ofWholeNumbers(i -> values[i] & mask, type);
      }
      case INT64 -> {
        long[] values = reader.getLongs();
        yield ofWholeNumbers(i -> values[i], type);
      }
      case FLOAT -> {
        float[] values = reader.getFloats();
        yield (i, batch) -> text(Spelling.ofReal(Float.toString(values[i])), batch);
      }
      case DOUBLE -> {
        double[] values = reader.getDoubles();
        yield (i, batch) -> text(Spelling.ofReal(Double.toString(values[i])), batch);
      }
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
        byte[] values = reader.getBinaryValues();
        int[] offsets = reader.getBinaryOffsets();
        var spelling = Spelling.ofBytes(reader.getColumnSchema().type(), type);
        yield spelling == null
            ? (i, batch) -> batch.append(values, offsets[i], offsets[i + 1])
            : (i, batch) ->
                text(spelling.apply(Arrays.copyOfRange(values, offsets[i], offsets[i + 1])), batch);
      }
    };
  }

  private static Speller ofWholeNumbers(IntToLongFunction values, @Nullable LogicalType type) {
    var spelling = Spelling.ofWholeNumbers(type);
    if (type instanceof LogicalType.DateType) {
      return (i, batch) -> batch.append(Spelling.ofDay(values.applyAsLong(i)));
    }
    boolean isPlain = type == null || type instanceof LogicalType.IntType;
    return (i, batch) -> {
      long value = values.applyAsLong(i);
      if (isPlain && value >= 0) {
        batch.appendDecimal(value);
      } else {
        text(spelling.apply(value), batch);
      }
    };
  }

  private static void text(String text, Batch batch) {
    batch.append(text.getBytes(UTF_8));
  }
}
