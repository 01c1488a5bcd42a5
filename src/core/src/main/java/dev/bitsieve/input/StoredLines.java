package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// The lines, or one column's cells, of a file, a pipe or an array.
final class StoredLines extends Lines {
  private final ByteSource source;
  private final boolean raw;
  private final @Nullable CsvColumn column;

  private final boolean isFragment;

  StoredLines(ByteSource source) {
    this(source, false, null, false);
  }

  private StoredLines(
      ByteSource source, boolean raw, @Nullable CsvColumn column, boolean isFragment) {
    this.source = source;
    this.raw = raw;
    this.column = column;
    this.isFragment = isFragment;
  }

  static StoredLines ofFragment(ByteSource source) {
    return new StoredLines(source, false, null, true);
  }

  @Override
  public Lines raw() {
    return new StoredLines(source, true, column, isFragment);
  }

  @Override
  public Lines column(CsvColumn column) {
    return new StoredLines(source, raw, column, isFragment);
  }

  @Override
  boolean isFragment() {
    return isFragment;
  }

  @Override
  public boolean isPlain() {
    return column == null && source.isPlain();
  }

  @Override
  boolean isColumn() {
    return column != null;
  }

  @Override
  public String name() {
    return source.name;
  }

  @Override
  public Extent extent() {
    return new Extent(source.size().orElse(0), Unit.BYTES);
  }

  @Override
  public Optional<Size> size() {
    var total = source.size();
    if (total.isEmpty()) {
      return Optional.empty();
    }
    try (var reading = new Reading(ReadLimits.of(Heap.usable()))) {
      var cursor = reading.new Cursor();
      long spanned = 0;
      long lines = 0;
      long bytes = 0;
      for (int blocks = 0; blocks < 4 && cursor.advance(); blocks++) {
        spanned += cursor.spanned;
        lines += cursor.lines.count();
        bytes += cursor.lines.textBytes();
      }
      double scale = (double) total.getAsLong() / (double) Math.max(1, spanned);
      return Optional.of(
          new Size((long) (scale * (double) lines), (long) (scale * (double) bytes)));
    }
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var limits = ReadLimits.of(resources.memory());
    long size = source.size().orElse(Long.MAX_VALUE);
    var lines = new LongAdder();
    var emptyCells = new LongAdder();
    try (var reading = new Reading(limits)) {
      job.parallel(
          new Pieces(size, limits.blockBytes())
              .threads(resources.threadsFor(limits.bytesPerThread())),
          _ -> {
            var sink = sinks.get();
            var cursor = reading.new Cursor();
            while (cursor.advance()) {
              lines.add(cursor.lines.count());
              sink.accept(cursor.lines);
              job.advance(cursor.spanned);
            }
            sink.finish();
            emptyCells.add(cursor.picker == null ? 0 : cursor.picker.emptyCells());
          });
      var titles = reading.layout == null ? List.<String>of() : reading.layout.titles();
      return new InputSummary(name(), lines.sum(), titles, source.emptyCells() + emptyCells.sum());
    }
  }

  /// One pass over the source.
  private final class Reading implements AutoCloseable {
    private InputStream in = InputStream.nullInputStream();
    private @Nullable CsvLayout layout;
    private final BlockReader blocks;

    Reading(ReadLimits limits) {
      boolean rawLines = raw && column == null;
      try {
        in = source.open();
        in = rawLines || isFragment ? in : Decoding.honourByteOrderMark(in);
        layout = column == null ? null : passHeader(column);
      } catch (IOException e) {
        close();
        throw source.failure(e);
      } catch (RuntimeException e) {
        close();
        throw e;
      }
      var ends =
          layout == null || raw
              ? RecordEnds.ofLines(rawLines)
              : RecordEnds.ofRows(layout.separator(), layout.spaced());
      int skipped = layout == null ? 0 : layout.linesToSkip();
      blocks = new BlockReader(source, in, ends, limits, rawLines, skipped);
    }

    private CsvLayout passHeader(CsvColumn column) throws IOException {
      byte[] start = in.readNBytes(CsvLayout.SAMPLE_BYTES);
      var found = CsvLayout.find(name(), new String(start, UTF_8), column, raw);
      int at = 0;
      for (int lines = 0; lines < found.linesToSkip() && at < start.length; at++) {
        boolean halfOfCrlf = start[at] == '\r' && at + 1 < start.length && start[at + 1] == '\n';
        lines += start[at] == '\n' || (start[at] == '\r' && !halfOfCrlf) ? 1 : 0;
      }
      in = new SequenceInputStream(new ByteArrayInputStream(start, at, start.length - at), in);
      return found;
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(in);
    }

    /// One thread's place in the pass.
    private final class Cursor {
      private final LineBlock block = new LineBlock();
      private final @Nullable CellPicker picker =
          layout == null ? null : new CellPicker(name(), layout, raw);
      private LineBlock lines = block;
      private int spanned;

      boolean advance() {
        spanned = blocks.next(block);
        lines = picker == null ? block : picker.pick(block, spanned);
        return spanned > 0;
      }
    }
  }
}
