package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Resources;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/// The Bloom filter that drops lines which cannot match. It takes the hashes that the lines already
/// have, and sets three bits of one word, so that asking costs one cache miss. Threads may add at
/// once. A screen of 0 bits does nothing, and lets every line through.
public final class Screen {
  public static final Screen NONE = new Screen(0, 1);

  private static final int BITS_PER_LINE = 12; // lets about 2% of the other lines through
  private static final int MIN_BITS_PER_LINE = 3;
  private static final int LEAST_PIECE_SHIFT = 13;
  private static final long MAX_QUEUE_BYTES = 40 << 20;

  private final long[] words;
  private final int pieceShift;
  private final PartitionedFill fill;

  /// What one thread does with each batch.
  public interface Step extends Consumer<LineBatch> {
    default void finish() {}
  }

  public Screen(long bits, int threads) {
    words = Words.allocate(bits, () -> "The filter that screens lines");
    pieceShift = Math.max(LEAST_PIECE_SHIFT, PartitionedFill.shiftFor(bits, 1) - 6);
    fill =
        PartitionedFill.of(
            MemorySegment.ofArray(words),
            8L << pieceShift,
            new Resources(threads, 1 + queueBytes(8L * words.length)),
            (_, updates, count) -> set(updates, count));
  }

  /// The bits for this many lines within `memory`, or 0 if too few to be of use.
  public static long bitsFor(long lines, long memory) {
    long room = Math.min(Words.MAX_BITS, 8 * (memory - queueBytes(memory)));
    long bits = Math.min(BITS_PER_LINE * (lines + 4), room);
    return bits >= MIN_BITS_PER_LINE * lines ? bits : 0;
  }

  /// What a screen of so many bits takes, with the queues in which its lines wait to be added.
  public static long bytesFor(long bits) {
    return bits / 8 + queueBytes(bits / 8);
  }

  private static long queueBytes(long wordBytes) {
    return Math.min(MAX_QUEUE_BYTES, wordBytes / 4);
  }

  public long bytes() {
    return bytesFor(64L * words.length);
  }

  /// About how many different lines it holds, judging by its bits.
  public double differentLines() {
    double bits = 64.0 * words.length;
    return -bits / 3 * Math.log1p((double) -Words.count(words) / bits);
  }

  /// Adds every line, for certain once it has finished.
  public Step recording() {
    if (words.length == 0) {
      return _ -> {};
    }
    var stage = fill.newStage();
    var updates = new long[LineBatch.CAPACITY];
    return new Step() {
      @Override
      public void accept(LineBatch lines) {
        describe(lines.hashes, lines.count, updates);
        stage.putAllWhole(updates, lines.count, Integer.SIZE + pieceShift);
      }

      @Override
      public void finish() {
        stage.finish();
      }
    };
  }

  /// An update is the index of a word, then the low half of a hash.
  private void describe(long[] hashes, int count, long[] updates) {
    for (int i = 0; i < count; i++) {
      updates[i] = ((long) wordOf(hashes[i]) << 32) | (hashes[i] & 0xFFFFFFFFL);
    }
  }

  private void set(int[] updates, int count) {
    for (int i = 0; i < count; i += 2) {
      words[updates[i]] |= bitsOf(updates[i + 1]);
    }
  }

  /// Drops the lines that were never added, while that pays.
  public Step screening() {
    var payoff = new Payoff(0.25, () -> {});
    var found = new long[LineBatch.CAPACITY];
    Consumer<LineBatch> step = lines -> retainIn(lines, found);
    return words.length == 0 ? _ -> {} : lines -> payoff.run(lines, step);
  }

  private void retainIn(LineBatch batch, long[] found) {
    locate(batch.hashes, batch.count, batch.listed);
    fetch(batch.listed, batch.count, found);
    batch.retainListed(listPassing(batch.hashes, found, batch.count, batch.listed));
  }

  private void locate(long[] hashes, int count, int[] indexes) {
    for (int i = 0; i < count; i++) {
      indexes[i] = wordOf(hashes[i]);
    }
  }

  /// The shorter this loop is, the more of its cache misses overlap.
  private void fetch(int[] indexes, int count, long[] found) {
    for (int i = 0; i < count; i++) {
      found[i] = words[indexes[i]];
    }
  }

  private static int listPassing(long[] hashes, long[] found, int count, int[] listed) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long missing = ~found[i] & bitsOf((int) hashes[i]);
      listed[kept] = i;
      kept += (int) (((missing - 1) & ~missing) >>> 63);
    }
    return kept;
  }

  private int wordOf(long hash) {
    return LineHasher.place(hash, words.length);
  }

  private static long bitsOf(int lowHash) {
    return 1L << lowHash | 1L << (lowHash >>> 6) | 1L << (lowHash >>> 12);
  }
}
