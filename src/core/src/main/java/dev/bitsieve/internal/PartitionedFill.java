package dev.bitsieve.internal;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/// Applies random updates to a large array one cache-sized piece at a time, from many threads.
///
/// A random write to a large array misses the cache and the TLB, and that is its whole cost. So
/// updates wait in a queue for their piece. A full queue is applied at once, after the piece has
/// been read in order, which the hardware does at full bandwidth.
///
/// Each thread first sorts updates into a small [Stage] that stays in its own cache. The long
/// queues are shared, so neither memory nor the length of a queue depends on the number of threads.
public final class PartitionedFill {
  /// The most pieces. More would no longer keep a stage's write positions in the first-level cache.
  public static final int MAX_PIECES = Integer.getInteger("pieces", 256);

  private static final int STAGE_LENGTH = Integer.getInteger("stage", 512);
  private static final long MAX_QUEUE_BYTES = 200L << 20;
  private static final long STAGE_BYTES = (long) Integer.BYTES * MAX_PIECES * STAGE_LENGTH;

  /// The array being filled.
  public interface Target {
    /// Applies `count` updates, all in `piece`. No other thread is in that piece.
    void apply(int piece, int[] updates, int count);
  }

  private static final class Piece {
    private final Object memory = new Object();
    private int[] queue = new int[0];
    private int queued;
  }

  private final MemorySegment array;
  private final long pieceBytes;
  private final Target target;
  private final Piece[] pieces;
  private final int queueLength;
  private final int threads;

  // Holds what reading ahead has read, so that the compiler cannot drop it.
  @SuppressWarnings("UnusedVariable")
  private int readAhead;

  /// `resources` holds the memory beyond the array, and `updates` is at most how many will come.
  public PartitionedFill(
      MemorySegment array, long pieceBytes, long updates, Resources resources, Target target) {
    this.array = array;
    this.pieceBytes = pieceBytes;
    this.target = target;
    pieces = new Piece[(int) Math.max(1, Math.ceilDiv(array.byteSize(), pieceBytes))];
    Arrays.setAll(pieces, _ -> new Piece());
    long memory = Math.min(resources.memory(), MAX_QUEUE_BYTES + 32 * STAGE_BYTES);
    threads = Math.clamp(memory / (4 * STAGE_BYTES), 1, resources.threads());
    long queueBytes = Math.min(MAX_QUEUE_BYTES, memory - threads * STAGE_BYTES);
    long affordable = queueBytes / Integer.BYTES / (pieces.length + threads);
    long useful = Math.min(pieceBytes / 8, Math.min(updates, 1L << 40) * 9 / 8 / pieces.length);
    queueLength = (int) Math.max(2L * STAGE_LENGTH, Math.min(affordable, useful));
  }

  /// The shift that divides `cells` into at most [#MAX_PIECES] pieces, none smaller than 2^16.
  public static int shiftFor(long cells) {
    return Math.max(16, Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, cells - 1) / MAX_PIECES));
  }

  /// How many threads the memory has room for.
  public int threads() {
    return threads;
  }

  /// Runs `change` while no other thread is in `piece`.
  public void exclusively(int piece, Runnable change) {
    synchronized (pieces[piece].memory) {
      change.run();
    }
  }

  public Stage newStage() {
    return new Stage();
  }

  private void apply(int piece, int[] updates, int count) {
    Job.checkStop();
    synchronized (pieces[piece].memory) {
      if (count > pieceBytes / 256) {
        long start = piece * pieceBytes;
        readAhead = touch(array.asSlice(start, Math.min(pieceBytes, array.byteSize() - start)));
      }
      target.apply(piece, updates, count);
    }
  }

  private static int touch(MemorySegment piece) {
    int sum = 0;
    int lines = (int) (piece.byteSize() / 64);
    for (int line = 0; line < lines; line++) {
      sum += piece.get(ValueLayout.JAVA_BYTE, 64L * line);
    }
    return sum;
  }

  /// One thread's way in. Its updates are certain to be applied only after [#finish()].
  public final class Stage {
    private final int[] staged = new int[pieces.length * STAGE_LENGTH];
    private final int[] next = new int[pieces.length];
    private int[] spareQueue = new int[0];

    private Stage() {
      Arrays.setAll(next, piece -> piece * STAGE_LENGTH);
    }

    public void put(int piece, int update) {
      int at = next[piece]++;
      staged[at] = update;
      if ((at & (STAGE_LENGTH - 1)) == STAGE_LENGTH - 1) {
        enqueue(piece);
      }
    }

    /// Stages two ints that stay together, provided that all updates are such pairs.
    public void put(int piece, int first, int second) {
      int at = next[piece];
      next[piece] = at + 2;
      staged[at] = first;
      staged[at + 1] = second;
      if ((at & (STAGE_LENGTH - 1)) == STAGE_LENGTH - 2) {
        enqueue(piece);
      }
    }

    /// Stages unsigned values, each for the piece that its bits from `shift` up name.
    public void putAll(int[] values, int count, int shift) {
      for (int i = 0; i < count; i++) {
        put(values[i] >>> shift, values[i]);
      }
    }

    public void finish() {
      for (int piece = 0; piece < pieces.length; piece++) {
        enqueue(piece);
      }
      for (int piece = 0; piece < pieces.length; piece++) {
        applyIfQueued(piece, 1);
      }
    }

    private void enqueue(int number) {
      int start = number * STAGE_LENGTH;
      int count = next[number] - start;
      next[number] = start;
      var piece = pieces[number];
      while (count > 0) {
        synchronized (piece) {
          if (piece.queued + count <= queueLength) {
            if (piece.queue.length == 0) {
              piece.queue = new int[queueLength];
            }
            System.arraycopy(staged, start, piece.queue, piece.queued, count);
            piece.queued += count;
            return;
          }
        }
        applyIfQueued(number, queueLength - count + 1);
      }
    }

    /// Swaps the queue for a spare, so that other threads go on queueing while this one applies.
    private void applyIfQueued(int number, int least) {
      var piece = pieces[number];
      int count;
      synchronized (piece) {
        count = piece.queued;
        if (count < least) {
          return;
        }
        int[] full = piece.queue;
        piece.queue = spareQueue;
        piece.queued = 0;
        spareQueue = full;
      }
      apply(number, spareQueue, count);
    }
  }
}
