package dev.bitsieve.interop.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.block.Batch;
import dev.hardwood.Validity;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.BinaryValues;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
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

  /// If so, no value holds a line break.
  final boolean isNumber;

  private final List<Layer> layers;
  private final boolean isNested;
  private final Validity present;
  private final Speller speller;

  /// Takes the reader's current batch, whose arrays the library does not use again.
  ColumnValues(ColumnReader reader) {
    rows = reader.getRecordCount();
    present = reader.getLeafValidity();
    layers =
        IntStream.range(0, reader.getLayerCount())
            .mapToObj(i ->
                new Layer(
                    reader.getLayerValidity(i),
                    reader.getLayerKind(i) == LayerKind.REPEATED
                        ? reader.getLayerOffsets(i)
                        : null))
            .toList();
    isNested = !layers.isEmpty();
    speller = spellerOf(reader, reader.getColumnSchema().logicalType());
    var type = reader.getColumnSchema().type();
    isNumber = !isNested && (type == PhysicalType.INT32 || type == PhysicalType.INT64);
    bytes =
        rows
            + (type == PhysicalType.BYTE_ARRAY
                ? totalLength(reader.getBinaryValues())
                : 12L * reader.getValueCount());
  }

  private static long totalLength(BinaryValues values) {
    long total = 0;
    for (int i = 0; i < values.size(); i++) {
      total += values.length(i);
    }
    return total;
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
        var values = reader.getBinaryValues();
        var spelling = Spelling.ofBytes(reader.getColumnSchema().type(), type);
        yield spelling == null
            ? (i, batch) -> batch.append(values.buffer(i), values.start(i), values.end(i))
            : (i, batch) -> text(spelling.apply(values.getBinary(i)), batch);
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
