package dev.bitsieve.bitmap;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.OrderedOutput;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// Counts an ascending result and, given a stream, formats it on several threads and writes it.
final class ValueWriter {
  private static final int PREVIEW = 10;
  private static final int PIECE_VALUES = 1 << 16;
  private static final int PIECE_WORDS = 1 << 16;
  private static final int PIECE_BYTES = (PIECE_VALUES + 1) * IntegerFormat.MAX_BYTES;

  private final @Nullable OrderedOutput out;
  private final IntegerFormat format;
  private final List<Long> first = new ArrayList<>();
  private final Piece ranges = new Piece();
  private long count;
  private long pieces;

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
      if (ranges.size == PIECE_VALUES) {
        flushRanges();
      }
    }
  }

  void flushRanges() {
    Job.checkStop();
    ranges.write(pieces++);
  }

  /// Writes `base` plus the position of each set bit.
  void writeWords(long base, int length, IntToLongFunction words, Resources resources) {
    var next = new AtomicInteger();
    Job.run(
        out == null ? "Counting the result" : "Writing the result",
        64L * length,
        Unit.VALUES,
        job ->
            job.parallel(
                resources.threadsFor(4L * PIECE_BYTES),
                _ -> {
                  var piece = new Piece();
                  var taken = new long[PIECE_WORDS];
                  while (true) {
                    long start;
                    long number;
                    int size;
                    synchronized (this) {
                      if (next.get() == length) {
                        return;
                      }
                      start = base + 64L * next.get();
                      size = take(words, next.get(), length, taken);
                      next.addAndGet(size);
                      number = pieces++;
                      preview(start, taken, size);
                    }
                    if (out != null) {
                      piece.list(start, taken, size);
                      piece.write(number);
                    }
                    job.advance(64L * size);
                  }
                }));
  }

  /// Takes as many words as one piece has room for.
  private int take(IntToLongFunction words, int from, int to, long[] taken) {
    int most = Math.min(taken.length, to - from);
    int size = 0;
    int bits = 0;
    for (; size < most && bits <= PIECE_VALUES - 64; size++) {
      taken[size] = words.applyAsLong(from + size);
      bits += Long.bitCount(taken[size]);
    }
    count += bits;
    return size;
  }

  private void preview(long start, long[] words, int size) {
    var bits = new SetBits(words, 0, size);
    boolean more = true;
    while (more && first.size() < PREVIEW) {
      more = bits.tryAdvance((long bit) -> first.add(start + bit));
    }
  }

  /// Values on their way out.
  private final class Piece {
    private final int[] values = new int[PIECE_VALUES + 4];
    private final byte[] bytes = new byte[PIECE_BYTES];
    private int size;

    /// Lists four bits of each word whether or not it has them, which spares a branch per bit.
    void list(long start, long[] words, int length) {
      int listed = 0;
      for (int i = 0; i < length; i++) {
        long word = words[i];
        int base = (int) start + 64 * i;
        int at = listed;
        listed += Long.bitCount(word);
        do {
          for (int step = 0; step < 4; step++) {
            values[at + step] = base + Long.numberOfTrailingZeros(word);
            word &= word - 1;
          }
          at += 4;
        } while (word != 0);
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
