package dev.bitsieve.interop.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import org.apache.commons.io.IOUtils;

/// Some columns of a file, a stretch of rows at a time.
///
/// The library reads ahead for as long as a quarter of the heap lasts, unseen by any budget. So
/// each row group has a reader of its own, and only the next is opened ahead.
final class RowGroups implements AutoCloseable {
  private static final int STRETCH_ROWS = 1 << 13;
  private static final long DECODED_AHEAD_BYTES = 72 << 20;

  /// Some writers make a column's whole row group one page.
  private static final long PAGE_BYTES = 24 << 20;

  private static final int BYTES_TO_PLACE_A_VALUE = 16;

  private final ParquetFileReader file;
  private final List<ColumnSchema> columns;
  private final ColumnProjection projection;
  private final Deque<RowGroup> waiting;
  private final Deque<ColumnReaders> open = new ArrayDeque<>();

  RowGroups(ParquetFileReader file, List<ColumnSchema> columns) {
    this.file = file;
    this.columns = columns;
    projection = projectionOf(columns, file.getFileSchema().getColumns());
    waiting = new ArrayDeque<>(file.getFileMetaData().rowGroups());
    waiting.removeIf(group -> group.numRows() == 0);
  }

  /// The library picks columns only by name. If a name would not do, it reads them all.
  private static ColumnProjection projectionOf(List<ColumnSchema> wanted, List<ColumnSchema> all) {
    if (wanted.size() == all.size()) {
      return ColumnProjection.all();
    }
    var names = wanted.stream().map(RowGroups::pathOf).toList();
    long selected =
        all.stream()
            .map(RowGroups::pathOf)
            .filter(path -> names.stream().anyMatch(name -> (path + ".").startsWith(name + ".")))
            .count();
    return selected > names.size() || names.contains("")
        ? ColumnProjection.all()
        : ColumnProjection.columns(names.toArray(String[]::new));
  }

  static String pathOf(ColumnSchema column) {
    return String.join(".", column.fieldPath().elements());
  }

  /// About the most that reading these columns holds at once.
  static long memory(List<RowGroup> groups, List<ColumnSchema> columns) {
    return Math.min(2, groups.size())
        * groups.stream().mapToLong(group -> memory(group, columns)).max().orElse(0);
  }

  private static long memory(RowGroup group, List<ColumnSchema> columns) {
    long packed = 0;
    long decoded = 0;
    for (var column : columns) {
      var chunk = group.columns().get(column.columnIndex()).metaData();
      packed += chunk.totalCompressedSize();
      decoded += chunk.totalUncompressedSize() + BYTES_TO_PLACE_A_VALUE * chunk.numValues();
    }
    return packed + Math.min(decoded, DECODED_AHEAD_BYTES + PAGE_BYTES * columns.size());
  }

  /// The values of each column for the same rows, or none at the end.
  List<ColumnValues> next() throws IOException {
    while (true) {
      while (open.size() < 2 && !waiting.isEmpty()) {
        open.add(readersOf(waiting.remove()));
      }
      if (open.isEmpty()) {
        return List.of();
      }
      if (open.element().nextBatch()) {
        return valuesOf(open.element());
      }
      open.remove().close();
    }
  }

  private List<ColumnValues> valuesOf(ColumnReaders readers) {
    var byPlace = new HashMap<Integer, ColumnReader>();
    for (int i = 0; i < readers.getColumnCount(); i++) {
      var reader = readers.getColumnReader(i);
      byPlace.put(reader.getColumnSchema().columnIndex(), reader);
    }
    return columns.stream()
        .map(column -> new ColumnValues(requireNonNull(byPlace.get(column.columnIndex()))))
        .toList();
  }

  private ColumnReaders readersOf(RowGroup group) throws IOException {
    var first = group.columns().getFirst().metaData();
    var dictionary = first.dictionaryPageOffset();
    long start = dictionary == null || dictionary <= 0 ? first.dataPageOffset() : dictionary;
    long size =
        group.columns().stream().mapToLong(chunk -> chunk.metaData().totalCompressedSize()).sum();
    var only = RowGroupPredicate.byteRange(start, start + size);
    return file.buildColumnReaders(projection).filter(only).batchSize(STRETCH_ROWS).build();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open.toArray(ColumnReaders[]::new));
  }
}
