package dev.bitsieve.interop.parquet;

import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.IOUtils;

/// Some columns of a file, a stretch of rows at a time.
///
/// The library decodes several pages of each column ahead, and some writers make a whole row group
/// one page. So each group has readers of its own, and only the next is decoded ahead.
///
/// Each column has its own reader, since only those can be chosen by place, and names may be empty
/// or ambiguous. They keep in step by having one batch size.
final class RowGroups implements AutoCloseable {
  private static final int STRETCH_ROWS = 1 << 13;
  private static final long DECODED_AHEAD_BYTES = 24 << 20;
  private static final int OBJECT_BYTES = 24;

  private final ParquetFileReader file;
  private final List<ColumnSchema> columns;
  private final Deque<RowGroup> waiting;
  private final Deque<List<ColumnReader>> open = new ArrayDeque<>();

  RowGroups(ParquetFileReader file, List<ColumnSchema> columns) {
    this.file = file;
    this.columns = columns;
    waiting = new ArrayDeque<>(file.getFileMetaData().rowGroups());
    waiting.removeIf(group -> group.numRows() == 0);
  }

  /// About the most that reading these columns holds at once.
  static long memory(List<RowGroup> groups, List<ColumnSchema> columns) {
    long largest =
        groups.stream()
            .mapToLong(group ->
                columns.stream()
                    .mapToLong(
                        column -> memory(group.columns().get(column.columnIndex()).metaData()))
                    .sum())
            .max()
            .orElse(0);
    return Math.min(2, groups.size()) * largest;
  }

  private static long memory(ColumnMetaData chunk) {
    return chunk.totalCompressedSize()
        + Math.min(
            DECODED_AHEAD_BYTES, chunk.totalUncompressedSize() + OBJECT_BYTES * chunk.numValues());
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
      var values = new ArrayList<ColumnValues>();
      for (var reader : open.element()) {
        if (reader.nextBatch()) {
          values.add(new ColumnValues(reader));
        }
      }
      if (values.isEmpty()) {
        close(open.remove());
      } else if (values.size() == columns.size()
          && values.stream().allMatch(column -> column.rows == values.getFirst().rows)) {
        return List.copyOf(values);
      } else {
        throw new IllegalStateException("its columns are of different lengths");
      }
    }
  }

  private List<ColumnReader> readersOf(RowGroup group) throws IOException {
    var first = group.columns().getFirst().metaData();
    var dictionary = first.dictionaryPageOffset();
    long start = dictionary == null || dictionary <= 0 ? first.dataPageOffset() : dictionary;
    long size =
        group.columns().stream().mapToLong(chunk -> chunk.metaData().totalCompressedSize()).sum();
    var only = RowGroupPredicate.byteRange(start, start + size);
    var readers = new ArrayList<ColumnReader>();
    for (var column : columns) {
      readers.add(
          file.buildColumnReader(column.columnIndex())
              .filter(only)
              .batchSize(STRETCH_ROWS)
              .build());
    }
    return readers;
  }

  private static void close(List<ColumnReader> readers) throws IOException {
    IOUtils.close(readers.toArray(ColumnReader[]::new));
  }

  @Override
  public void close() throws IOException {
    close(open.stream().flatMap(List::stream).toList());
  }
}
