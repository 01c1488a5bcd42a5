package dev.bitsieve.interop.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.block.Scan;
import dev.bitsieve.input.format.Headings;
import dev.bitsieve.input.format.KeyCells;
import dev.bitsieve.input.format.RecordReader;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Job;
import dev.hardwood.HardwoodContext;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One reading of a Parquet file. Its rows are given as CSV, with a column for each field that
/// holds values.
final class ParquetRecords implements RecordReader {
  /// The groups that the format puts around the items of a list or a map.
  private static final Pattern WRAPPERS =
      Pattern.compile("\\.(list\\.(element|item)|bag\\.array(_element)?|key_value)(?=\\.|$)");

  // Kept, or its level would be forgotten. The library reports its set-up on standard error.
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  static {
    LIBRARY_LOG.setLevel(Level.SEVERE);
  }

  private final Path path;
  private final Selection selection;
  private final FileMetaData metadata;
  private final List<String> headings;
  private final List<ColumnSchema> read;
  // Of each of the key's columns, its place among all, and among those that are read.
  private final List<Integer> places;
  private final int[] keyColumns;
  private final long size;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  private int threads = 1;
  private @Nullable RowGroups groups;
  private List<ColumnValues> stretch = List.of();
  private int taken;
  private long rowsTaken;

  ParquetRecords(Path path, Selection selection) throws IOException {
    this.path = path;
    this.selection = selection;
    size = Files.size(path);
    List<ColumnSchema> all;
    try (var context = HardwoodContext.create(0);
        var bytes = new RandomAccessFile(path.toFile(), "r");
        var file = ParquetFileReader.open(new RangedFile(path, bytes), context)) {
      metadata = file.getFileMetaData();
      all = file.getFileSchema().getColumns();
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
    headings = all.stream().map(ParquetRecords::heading).toList();
    places = findKey(all);
    read = selection.has(Flag.ROWS) ? all : places.stream().distinct().map(all::get).toList();
    keyColumns = places.stream().mapToInt(place -> read.indexOf(all.get(place))).toArray();
  }

  private static String heading(ColumnSchema column) {
    var name = RowGroups.pathOf(column);
    return column.maxRepetitionLevel() == 0 ? name : WRAPPERS.matcher(name).replaceAll("");
  }

  private List<Integer> findKey(List<ColumnSchema> all) {
    var column = selection.column();
    var known =
        "Its columns are "
            + headings.stream().limit(20).map(Excerpt::quote).collect(Collectors.joining(", "))
            + ".";
    if (column == null) {
      throw new BitsieveException(
          "%s is not text, but Parquet. Pick its keys with %s. %s"
              .formatted(path, Caller.terms("--column", "column(name)"), known));
    }
    var found =
        Headings.placesOf(column, headings, path.toString())
            .orElseThrow(() -> new BitsieveException(path + " has no " + column + ". " + known));
    for (int place : found) {
      if (all.get(place).maxRepetitionLevel() > 0) {
        throw new BitsieveException(
            "%s: the column %s holds lists, which are no keys. Pick another."
                .formatted(path, Excerpt.quote(headings.get(place))));
      }
    }
    return found;
  }

  @Override
  public Shape shape() {
    var header = new Batch(ReadLimits.of(Long.MAX_VALUE));
    header.clear();
    for (int column = 0; column < headings.size(); column++) {
      int cell = header.free();
      header.append(headings.get(column).getBytes(UTF_8));
      endCell(cell, column + 1 == headings.size(), header);
    }
    var numbers =
        new CsvColumn(List.of(), places.stream().map(place -> place + 1).toList(), true, ',');
    return new Shape(
        FileFormat.CSV,
        new String(header.bytes(), 0, header.free(), ISO_8859_1),
        headings.stream().map(CaseFolding::fold).toList(),
        places.stream().map(headings::get).toList(),
        selection.withColumn(numbers).withSkip(0).with(Flag.UNSPACED).with(Flag.RAW, false));
  }

  @Override
  public long memory() {
    return RowGroups.memory(metadata.rowGroups(), read);
  }

  @Override
  public void useThreads(int threads) {
    this.threads = threads;
  }

  @Override
  public long bytesSought() {
    return (long)
        ((double) Math.max(0, size - Part.SNIFFED_BYTES)
            * (double) rowsTaken
            / (double) Math.max(1, metadata.numRows()));
  }

  @Override
  public @Nullable Runnable claim(Batch batch) {
    if (stretch.isEmpty() || taken == stretch.getFirst().rows) {
      stretch = nextStretch();
      taken = 0;
    }
    if (stretch.isEmpty()) {
      return null;
    }
    var values = stretch;
    int rows = values.getFirst().rows;
    long bytes = values.stream().mapToLong(column -> column.bytes).sum();
    int from = taken;
    int to = from + Math.clamp((long) rows * batch.limits().blockBytes() / bytes, 1, rows - from);
    long before = rowsTaken;
    taken = to;
    rowsTaken += to - from;
    batch.locate(path.toString(), () -> before);
    return () -> compose(values.toArray(ColumnValues[]::new), from, to, batch);
  }

  private List<ColumnValues> nextStretch() {
    try {
      if (groups == null) {
        var bytes = new RangedFile(path, closing(new RandomAccessFile(path.toFile(), "r")));
        var file = ParquetFileReader.open(bytes, closing(HardwoodContext.create(threads)));
        groups = closing(new RowGroups(closing(file), read));
      }
      var next = groups.next();
      if (next.isEmpty()
          && rowsTaken != metadata.rowGroups().stream().mapToLong(group -> group.numRows()).sum()) {
        throw new IllegalStateException("it gave " + rowsTaken + " rows of " + metadata.numRows());
      }
      return next;
    } catch (IOException | RuntimeException e) {
      Job.checkStop();
      throw damaged(e);
    }
  }

  private void compose(ColumnValues[] values, int from, int to, Batch batch) {
    batch.clear();
    batch.startPicking();
    for (int index = from; index < to; index++) {
      batch.addRow(0, 0);
    }
    if (selection.has(Flag.ROWS)) {
      batch.spellRowsWith(row -> appendRow(values, from + row, batch));
    }
    if (!selection.has(Flag.NO_KEYS)) {
      addKeys(values, from, to, batch);
    }
  }

  private void addKeys(ColumnValues[] values, int from, int to, Batch batch) {
    var key = new KeyCells(batch, keyColumns.length, selection);
    boolean areNumbers = IntStream.of(keyColumns).allMatch(column -> values[column].isNumber);
    for (int index = from; index < to; index++) {
      for (int column = 0; column < keyColumns.length; column++) {
        int cell = batch.free();
        values[keyColumns[column]].append(index, batch);
        key.set(column, cell, batch.free());
      }
      if (areNumbers) {
        key.addTo(index - from);
      } else {
        key.addCheckedTo(index - from);
      }
    }
  }

  private static void appendRow(ColumnValues[] values, int index, Batch batch) {
    for (int column = 0; column < values.length; column++) {
      int cell = batch.free();
      values[column].append(index, batch);
      endCell(cell, column + 1 == values.length, batch);
    }
  }

  private static void endCell(int start, boolean endsRow, Batch batch) {
    quoteIfNeeded(start, batch);
    batch.append(endsRow ? '\n' : ',');
  }

  /// Quotes what has been appended from `start` on, if CSV needs that.
  static void quoteIfNeeded(int start, Batch batch) {
    byte[] bytes = batch.bytes();
    int end = batch.free();
    if (Scan.holdsAtMost(bytes, ',', start, end)
        && (Scan.indexOf(bytes, ',', start, end) < end
            || Scan.indexOf(bytes, '"', start, end) < end
            || Scan.holdsLineBreak(bytes, start, end))) {
      var cell = new String(bytes, start, end - start, ISO_8859_1);
      batch.takeBack(start);
      batch.append(('"' + cell.replace("\"", "\"\"") + '"').getBytes(ISO_8859_1));
    }
  }

  private <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  private BitsieveException damaged(Exception cause) {
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof OutOfMemoryError full) {
      throw full;
    }
    return new BitsieveException(
        "Cannot read %s as Parquet: %s. Get a whole copy, or write it again with snappy, gzip, zstd or lz4."
            .formatted(
                path,
                Objects.toString(root.getMessage(), "it is cut short or damaged")
                    .replaceFirst("\\.$", "")),
        cause);
  }

  @Override
  public void close() throws IOException {
    try {
      while (!opened.isEmpty()) {
        opened.pop().close();
      }
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
