package dev.bitsieve.bitmap;

import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.OrderedOutput;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Counts an ascending result and, given a stream, formats it on several threads and writes it.
final class ValueWriter {
  private static final int PREVIEW = 10;
  private static final int BATCH_VALUES = 1 << 15;

  private static final int BATCH_BYTES = (BATCH_VALUES + 1) * IntegerFormat.MAX_BYTES;

  private final @Nullable OrderedOutput out;
  private final IntegerFormat format;
  private final List<Long> first = new ArrayList<>();
  private final Batch ranges = new Batch();
  private long count;
  private long batches;

  ValueWriter(@Nullable OutputStream out, IntegerFormat format) {
    this.out = out == null ? null : new OrderedOutput(out);
    this.format = format;
  }

  long count() {
    return count;
  }

  List<Long> first() {
    return List.copyOf(first);
  }

  void writeRange(long from, long to) {
    count += to - from;
    for (long value = from; value < to && first.size() < PREVIEW; value++) {
      first.add(value);
    }
    for (long value = from; out != null && value < to; value++) {
      ranges.values[ranges.size++] = (int) value;
      if (ranges.size == BATCH_VALUES) {
        flushRanges();
      }
    }
  }

  void flushRanges() {
    Job.checkStop();
    ranges.write(batches++);
  }

  /// A result as pieces of a bitmap, which are asked for in order.
  interface PieceSource {
    PieceWords read(int piece);
  }

  /// Writes `base` plus the position of each set bit.
  void writePieces(long base, int pieceCount, PieceSource source, Resources resources) {
    Job.run(
        out == null ? "Counting the result" : "Writing the result",
        (long) pieceCount * LazyBitmap.PIECE_VALUES,
        Unit.VALUES,
        job -> {
          var cursor = new Cursor(base, pieceCount, source, job);
          job.parallel(
              resources.threadsFor(2L * BATCH_BYTES),
              _ -> {
                var batch = new Batch();
                for (long number; (number = cursor.take(batch)) >= 0; ) {
                  if (out != null) {
                    batch.list();
                    batch.write(number);
                  }
                }
              });
        });
  }

  /// Hands out the words that are not 0, as many at a time as a batch has room for.
  private final class Cursor {
    private final long base;
    private final int pieceCount;
    private final PieceSource source;
    private final Job job;
    private int piece = -1;
    private PieceWords current = PieceWords.NONE;
    private int next;

    Cursor(long base, int pieceCount, PieceSource source, Job job) {
      this.base = base;
      this.pieceCount = pieceCount;
      this.source = source;
      this.job = job;
    }

    /// Returns the batch's number, or -1 at the end.
    synchronized long take(Batch batch) {
      while (next == current.count()) {
        if (piece + 1 == pieceCount) {
          return -1;
        }
        current = source.read(++piece);
        next = 0;
        job.advance(LazyBitmap.PIECE_VALUES);
      }
      int start = (int) base + piece * LazyBitmap.PIECE_VALUES;
      long[] words = current.words();
      int[] places = current.places();
      int taken = 0;
      int bits = 0;
      int i = next;
      for (; i < current.count() && bits <= BATCH_VALUES - 64; i++) {
        batch.words[taken] = words[i];
        batch.starts[taken] = start + 64 * places[i];
        bits += Long.bitCount(words[i]);
        taken += (Long.bitCount(words[i]) + 63) >>> 6;
      }
      next = i;
      batch.wordCount = taken;
      count += bits;
      if (first.size() < PREVIEW) {
        batch.list();
        IntStream.of(batch.values)
            .limit(Math.min(bits, PREVIEW - first.size()))
            .forEach(value -> first.add(Integer.toUnsignedLong(value)));
      }
      return batches++;
    }
  }

  /// Values on their way out.
  private final class Batch {
    private final long[] words = new long[BATCH_VALUES];
    private final int[] starts = new int[BATCH_VALUES];
    private final int[] values = new int[BATCH_VALUES + 4];
    private final byte[] bytes = new byte[BATCH_BYTES];
    private int wordCount;
    private int size;

    void list() {
      int listed = 0;
      for (int i = 0; i < wordCount; i++) {
        listed = Words.listBits(words[i], starts[i], values, listed);
      }
      size = listed;
    }

    void write(long number) {
      if (out != null) {
        out.write(number, bytes, format.write(values, size, bytes));
      }
      size = 0;
    }
  }
}
