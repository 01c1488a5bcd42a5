package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.input.Integers;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Report;
import dev.bitsieve.support.OrderedOutput;
import dev.bitsieve.support.Pieces;
import dev.bitsieve.support.Turns;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Counts an ascending result, and passes it to an outlet in numbered batches from several threads.
final class ValueWriter implements DenseResult {
  private static final int BATCH_VALUES = 1 << 15;
  private static final int BATCH_BYTES = (BATCH_VALUES + 1) * IntegerFormat.MAX_BYTES;

  /// Takes every batch, and puts them in the order of their numbers.
  interface Outlet {
    void accept(long number, Batch batch);
  }

  static final Outlet NOWHERE = (_, _) -> {};

  private final Operation operation;
  private final IntegerFormat previewFormat;
  private final Outlet outlet;
  private final List<String> preview = new ArrayList<>();
  private final Batch ofRanges = new Batch();
  private long count;
  private long batches;

  ValueWriter(Operation operation, IntegerFormat previewFormat, Outlet outlet) {
    this.operation = operation;
    this.previewFormat = previewFormat;
    this.outlet = outlet;
  }

  /// Formats batches on their own threads.
  static Outlet formatting(OutputStream out, IntegerFormat format) {
    var ordered = new OrderedOutput(out);
    return (number, batch) -> {
      int size = batch.list();
      ordered.write(number, batch.bytes, format.encode(batch.values, size, batch.bytes));
    };
  }

  /// A batch of consecutive values goes to `sink` as one range.
  static Outlet giving(Integers.Sink sink) {
    var turns = new Turns();
    var some = new int[Integers.BATCH];
    return (number, batch) -> {
      int size = batch.isRange() ? 0 : batch.list();
      turns.await(number);
      if (batch.isRange()) {
        sink.range(batch.first(), batch.first() + batch.size);
      }
      new Pieces(size, some.length)
          .forEach((from, length) -> {
            System.arraycopy(batch.values, (int) from, some, 0, length);
            sink.values(some, length);
          });
      turns.pass();
    };
  }

  @Override
  public void range(long from, long to, int state) {
    count += to - from;
    for (long value = from; value < to && preview.size() < Report.PREVIEW; value++) {
      preview.add(previewFormat.text(value));
    }
    for (long value = from; !NOWHERE.equals(outlet) && value < to; ) {
      long end = Math.min(to, (value | 63) + 1);
      ofRanges.add(Words.mask((int) (value >>> 6), value, end), (int) (value & ~63));
      value = end;
      if (ofRanges.isFull()) {
        flushRanges();
      }
    }
  }

  private void flushRanges() {
    Job.checkStop();
    outlet.accept(batches++, ofRanges);
    ofRanges.clear();
  }

  @Override
  public void bitmaps(KeyRange window, List<LazyBitmap> sides, Resources resources) {
    Job.run(
        NOWHERE.equals(outlet) ? "Counting the result" : "Writing the result",
        window.size(),
        Unit.VALUES,
        job -> {
          var cursor = new Cursor(window, sides, job);
          job.parallel(
              resources.threadsFor(2L * BATCH_BYTES),
              _ -> {
                var batch = new Batch();
                for (long number; (number = cursor.take(batch)) >= 0; ) {
                  outlet.accept(number, batch);
                }
              });
        });
  }

  @Override
  public Outcome.Found finish() {
    flushRanges();
    return new Outcome.Found("value", count, 0, List.copyOf(preview), 0, Optional.empty());
  }

  /// Hands out the words that are not 0, as many at a time as a batch has room for.
  private final class Cursor {
    private final KeyRange window;
    private final List<LazyBitmap> sides;
    private final Job job;
    private int piece = -1;
    private PieceWords current = PieceWords.NONE;
    private int next;

    Cursor(KeyRange window, List<LazyBitmap> sides, Job job) {
      this.window = window;
      this.sides = sides;
      this.job = job;
    }

    /// Returns the batch's number, or -1 at the end.
    synchronized long take(Batch batch) {
      while (next == current.count()) {
        if (piece + 1 == window.size() / LazyBitmap.PIECE_VALUES) {
          return -1;
        }
        current = kept(++piece);
        next = 0;
        job.advance(LazyBitmap.PIECE_VALUES);
      }
      next = batch.fill(current, next, (int) window.from() + piece * LazyBitmap.PIECE_VALUES);
      count += batch.size;
      if (preview.size() < Report.PREVIEW) {
        IntStream.of(batch.values)
            .limit(Math.min(batch.list(), Report.PREVIEW - preview.size()))
            .forEach(value -> preview.add(previewFormat.text(Integer.toUnsignedLong(value))));
      }
      return batches++;
    }

    /// With several sides, every value of the result is in the first.
    private PieceWords kept(int number) {
      var words = sides.getFirst().read(number);
      for (int side = 1; side < sides.size() && words.count() > 0; side++) {
        sides.get(side).combineInto(words, number, operation);
      }
      return words;
    }
  }

  /// Values on their way out, as words that each start at a multiple of 64.
  static final class Batch {
    private final long[] words = new long[BATCH_VALUES];
    private final int[] starts = new int[BATCH_VALUES];
    private final int[] values = new int[BATCH_VALUES + 4];
    private final byte[] bytes = new byte[BATCH_BYTES];
    private int wordCount;
    private int size;

    private void clear() {
      wordCount = 0;
      size = 0;
    }

    private boolean isFull() {
      return size > BATCH_VALUES - 64;
    }

    private void add(long word, int start) {
      words[wordCount] = word;
      starts[wordCount++] = start;
      size += Long.bitCount(word);
    }

    /// Takes the words of a piece from `from` on, and returns the first that it had no room for.
    private int fill(PieceWords piece, int from, int start) {
      long[] source = piece.words();
      int[] places = piece.places();
      int taken = 0;
      int bits = 0;
      int i = from;
      for (; i < piece.count() && bits <= BATCH_VALUES - 64; i++) {
        words[taken] = source[i];
        starts[taken] = start + 64 * places[i];
        bits += Long.bitCount(source[i]);
        taken += (Long.bitCount(source[i]) + 63) >>> 6;
      }
      wordCount = taken;
      size = bits;
      return i;
    }

    private long first() {
      return Integer.toUnsignedLong(starts[0]) + Long.numberOfTrailingZeros(words[0]);
    }

    private boolean isRange() {
      int last = wordCount - 1;
      return size >= Integers.BATCH
          && Integer.toUnsignedLong(starts[last]) + 64 - Long.numberOfLeadingZeros(words[last])
              == first() + size;
    }

    /// Turns its words into values, and returns how many there are.
    private int list() {
      int listed = 0;
      for (int i = 0; i < wordCount; i++) {
        listed = Words.listBits(words[i], starts[i], values, listed);
      }
      return listed;
    }
  }
}
