package dev.bitsieve.internal;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Applies random updates to a large array one cache-sized piece at a time, from many threads.
///
/// A random write to a large array misses the cache and the TLB, and that is its whole cost. So
/// updates wait in a queue for their piece, and a queue is applied at once, after its piece has
/// been read in order, which the hardware does at full bandwidth.
///
/// Each thread first sorts updates into a small [Stage] that stays in its own cache, and gathers
/// them in a chunk for each piece. It takes a lock only to queue a whole chunk, since a lock waits
/// for all writes before it. Chunks come from one pool. When that runs dry the longest queue is
/// applied, which is then twice as long as an even split of the memory would allow.
public final class PartitionedFill {
  private static final int MAX_PIECES = 2048;
  private static final int LEAST_STAGE_LENGTH = 256;

  /// A piece shares a core's own cache with the updates that stream past it.
  private static final long CACHED_BITS = 8 * Long.highestOneBit(Caches.OWN) / 2;

  private static final int MAX_CHUNK_LENGTH = 4096;
  private static final long USUAL_POOL_BYTES = 176L << 20;
  private static final long MAX_POOL_BYTES = 1L << 30;
  private static final int MAX_STAGES_TO_PAY_FOR = 32;

  /// Takes updates.
  public interface Updates {
    /// Applies `count` updates, all in `piece`, and may overwrite them. No other thread is in that
    /// piece.
    void apply(int piece, int[] updates, int count);
  }

  /// The array being filled.
  public interface Target extends Updates {
    /// A piece's bytes, to read ahead.
    MemorySegment memory(int piece);
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Chunk(int[] updates, int count) {}

  private static final class Queue {
    private final Object piece = new Object();
    private List<Chunk> full = new ArrayList<>();
    private int length;
  }

  private final long pieceBytes;
  private final Target target;
  private final Queue[] queues;
  private final Deque<int[]> pool = new ArrayDeque<>();
  private final int stageLength;
  private final int chunkLength;
  private final int threads;
  private final long mostChunks;
  private long chunksToMake;

  // Holds what reading ahead has read, so that the compiler cannot drop it.
  @SuppressWarnings("UnusedVariable")
  private int readAhead;

  /// `resources` holds the memory beyond the array, which is taken only as it is needed.
  public PartitionedFill(int pieces, long pieceBytes, Resources resources, Target target) {
    this.pieceBytes = pieceBytes;
    this.target = target;
    queues = new Queue[pieces];
    Arrays.setAll(queues, _ -> new Queue());
    long leastBytes = (long) Integer.BYTES * LEAST_STAGE_LENGTH * pieces;
    // Emptying a stage waits for memory, so it is longer if that leaves the queues seven eighths.
    int stretch = 16 * leastBytes * resources.threads() <= resources.memory() ? 2 : 1;
    stageLength = stretch * LEAST_STAGE_LENGTH;
    long stageBytes = stretch * leastBytes;
    threads = Math.clamp(resources.memory() / (4 * stageBytes), 1, resources.threads());
    long poolBytes = resources.memory() - threads * stageBytes;
    chunkLength =
        Math.clamp(
            Long.highestOneBit(poolBytes / 16 / queues.length / threads),
            stageLength,
            MAX_CHUNK_LENGTH);
    chunksToMake = Math.max(2L * threads, poolBytes / Integer.BYTES / chunkLength);
    mostChunks = chunksToMake;
  }

  /// For one array, and with no more memory than pays.
  public static PartitionedFill of(
      MemorySegment array, long pieceBytes, Resources resources, Updates updates) {
    int pieces = (int) Math.max(1, Math.ceilDiv(array.byteSize(), pieceBytes));
    long stagesBytes =
        (long) Integer.BYTES
            * LEAST_STAGE_LENGTH
            * pieces
            * Math.min(MAX_STAGES_TO_PAY_FOR, resources.threads());
    // Each emptying of the queues reads the whole array, so a larger one needs longer queues.
    long poolBytes =
        Math.min(
            Math.clamp(array.byteSize() / 3, USUAL_POOL_BYTES, MAX_POOL_BYTES),
            2 * array.byteSize() + (1 << 20));
    long pays = Math.max(4 * stagesBytes, stagesBytes + poolBytes);
    return new PartitionedFill(
        pieces,
        pieceBytes,
        resources.withMemory(Math.min(resources.memory(), pays)),
        new Target() {
          @Override
          public void apply(int piece, int[] staged, int count) {
            updates.apply(piece, staged, count);
          }

          @Override
          public MemorySegment memory(int piece) {
            long start = piece * pieceBytes;
            return array.asSlice(start, Math.min(pieceBytes, array.byteSize() - start));
          }
        });
  }

  /// The shift that divides `cells` of `bitsEach` bits into pieces. Few pieces are quicker to stage
  /// for, and small ones are quicker to apply to.
  public static int shiftFor(long cells, int bitsEach) {
    long pieceCells = Math.max(cells / MAX_PIECES, Math.min(CACHED_BITS / bitsEach, cells / 256));
    return Math.max(16, Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, pieceCells) - 1));
  }

  /// How many threads the memory has room for.
  public int threads() {
    return threads;
  }

  /// The memory that its queues have taken.
  public long queueBytes() {
    synchronized (pool) {
      return (mostChunks - Math.max(0, chunksToMake)) * chunkLength * Integer.BYTES;
    }
  }

  /// Runs `change` while no other thread is in `piece`.
  public void exclusively(int piece, Runnable change) {
    synchronized (queues[piece].piece) {
      change.run();
    }
  }

  public Stage newStage() {
    return new Stage();
  }

  private void enqueue(int piece, Chunk chunk) {
    var queue = queues[piece];
    synchronized (queue) {
      queue.full.add(chunk);
      queue.length += chunk.count;
    }
    if (queue.length > pieceBytes) {
      applyQueue(piece);
    }
  }

  /// The chunk freed last is taken first, as it may still be in the cache.
  private int[] takeChunk() {
    while (true) {
      synchronized (pool) {
        if (!pool.isEmpty() || chunksToMake-- > 0) {
          return pool.isEmpty() ? new int[chunkLength] : pool.pop();
        }
      }
      // Lengths are read without their locks: a stale one only picks a shorter queue.
      int longest = 0;
      for (int other = 1; other < queues.length; other++) {
        longest = queues[other].length > queues[longest].length ? other : longest;
      }
      if (queues[longest].length == 0) {
        return new int[chunkLength]; // All others are in some thread's hands.
      }
      applyQueue(longest);
    }
  }

  private void applyQueue(int piece) {
    var chunks = takeQueue(piece);
    synchronized (queues[piece].piece) {
      if (chunks.stream().mapToInt(Chunk::count).sum() > pieceBytes / 256) {
        readAhead = touch(target.memory(piece));
      }
      chunks.forEach(chunk -> target.apply(piece, chunk.updates, chunk.count));
    }
    synchronized (pool) {
      chunks.forEach(chunk -> pool.push(chunk.updates));
    }
  }

  /// Once all stages are flushed, gives a piece's queue to `other` in place of the target.
  public void drain(int piece, ObjIntConsumer<int[]> other) {
    takeQueue(piece).forEach(chunk -> other.accept(chunk.updates, chunk.count));
  }

  /// Takes the whole queue, so that other threads go on queueing while this one applies it.
  private List<Chunk> takeQueue(int piece) {
    Job.checkStop();
    var queue = queues[piece];
    synchronized (queue) {
      var chunks = queue.full;
      queue.full = new ArrayList<>();
      queue.length = 0;
      return chunks;
    }
  }

  /// Reads a byte of each cache line, in four streams, which keeps more loads in flight than one.
  private static int touch(MemorySegment piece) {
    int sum = 0;
    long quarter = piece.byteSize() / 4;
    for (long at = 0; at < quarter; at += 64) {
      sum += piece.get(ValueLayout.JAVA_BYTE, at) + piece.get(ValueLayout.JAVA_BYTE, at + quarter);
      sum +=
          piece.get(ValueLayout.JAVA_BYTE, at + 2 * quarter)
              + piece.get(ValueLayout.JAVA_BYTE, at + 3 * quarter);
    }
    return sum;
  }

  /// One thread's way in. Its updates are certain to be applied only after [#finish()].
  ///
  /// The loops stop at a full piece and are entered again, since a call inside one would make the
  /// compiler keep its variables in memory.
  public final class Stage {
    private final int[] staged = new int[queues.length * stageLength];
    private final int[] next = new int[queues.length];

    private final int[] @Nullable [] open = new int[queues.length][];
    private final int[] inOpen = new int[queues.length];

    private Stage() {
      Arrays.setAll(next, piece -> piece * stageLength);
    }

    /// Stages unsigned values, each for the piece that its bits from `shift` up name.
    public void putAll(int[] values, int count, int shift) {
      if (count >= stageLength && shareOnePiece(values, count, shift)) {
        for (int at = 0; at < count; at += chunkLength) {
          gather(values[0] >>> shift, values, at, Math.min(chunkLength, count - at));
        }
        return;
      }
      for (int i = 0; (i = putUntilFull(values, i, count, shift)) < count; i++) {
        flush(values[i] >>> shift);
      }
    }

    /// Stages the low halves of positions, each for the piece that its bits from `shift` up name.
    public void putAll(long[] positions, int count, int shift) {
      for (int i = 0; (i = putUntilFull(positions, i, count, shift)) < count; i++) {
        flush((int) (positions[i] >>> shift));
      }
    }

    /// As for positions, but stages the high half and then the low. A fill takes only one form.
    public void putAllWhole(long[] updates, int count, int shift) {
      for (int i = 0; (i = putWholeUntilFull(updates, i, count, shift)) < count; i++) {
        flush((int) (updates[i] >>> shift));
      }
    }

    /// As sorted values mostly do. Staging them would be slow, since each would wait for the last.
    private static boolean shareOnePiece(int[] values, int count, int shift) {
      int first = values[0];
      int differing = first ^ values[count - 1];
      if (differing >>> shift == 0) {
        for (int i = 0; i < count; i++) {
          differing |= first ^ values[i];
        }
      }
      return differing >>> shift == 0;
    }

    private int putUntilFull(int[] values, int from, int count, int shift) {
      int i = from;
      while (i < count && hasRoomAfter(values[i] >>> shift, values[i])) {
        i++;
      }
      return i;
    }

    private int putUntilFull(long[] positions, int from, int count, int shift) {
      int i = from;
      while (i < count && hasRoomAfter((int) (positions[i] >>> shift), (int) positions[i])) {
        i++;
      }
      return i;
    }

    private int putWholeUntilFull(long[] updates, int from, int count, int shift) {
      int i = from;
      for (; i < count; i++) {
        int piece = (int) (updates[i] >>> shift);
        int at = next[piece];
        next[piece] = at + 2;
        staged[at] = (int) (updates[i] >>> 32);
        staged[at + 1] = (int) updates[i];
        if (((at + 2) & (stageLength - 1)) == 0) {
          break;
        }
      }
      return i;
    }

    private boolean hasRoomAfter(int piece, int update) {
      int at = next[piece]++;
      staged[at] = update;
      return ((at + 1) & (stageLength - 1)) != 0;
    }

    private void flush(int piece) {
      int start = piece * stageLength;
      gather(piece, staged, start, next[piece] - start);
      next[piece] = start;
    }

    private void gather(int piece, int[] updates, int start, int count) {
      if (count == 0) {
        return;
      }
      if (inOpen[piece] + count > chunkLength) {
        close(piece);
      }
      int[] chunk = open[piece];
      chunk = chunk == null ? takeChunk() : chunk;
      open[piece] = chunk;
      System.arraycopy(updates, start, chunk, inOpen[piece], count);
      inOpen[piece] += count;
      if (inOpen[piece] + stageLength > chunkLength) {
        close(piece);
      }
    }

    private void close(int piece) {
      int[] chunk = open[piece];
      if (chunk != null) {
        int count = inOpen[piece];
        open[piece] = null;
        inOpen[piece] = 0;
        enqueue(piece, new Chunk(chunk, count));
      }
    }

    /// Moves all that is staged to the queues.
    public void flush() {
      for (int piece = 0; piece < queues.length; piece++) {
        flush(piece);
        close(piece);
      }
    }

    /// Flushes, and applies all queues.
    public void finish() {
      flush();
      for (int piece = 0; piece < queues.length; piece++) {
        applyQueue(piece);
      }
    }
  }
}
