package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.internal.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;

/// The Bloom filter that drops lines which cannot match. It takes the hashes that the lines already
/// have, and sets three bits of one word, so that a line costs one cache miss. Threads may add at
/// once. A screen of 0 bits does nothing, and lets every line through.
public final class Screen {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int BITS_PER_LINE = 12; // lets about 2% of the other lines through
  private static final int MIN_BITS_PER_LINE = 4;

  private final long[] words;

  public Screen(long bits) {
    words = Words.allocate(bits, () -> "The filter that screens lines");
  }

  /// The bits for this many lines within `memory`, or 0 if too few to be of use.
  public static long bitsFor(long lines, long memory) {
    long bits = Math.min(BITS_PER_LINE * (lines + 4), Math.min(Words.MAX_BITS, 8 * memory));
    return bits >= MIN_BITS_PER_LINE * lines ? bits : 0;
  }

  public long bytes() {
    return 8L * words.length;
  }

  /// One thread's step that adds every line.
  public Consumer<LineBatch> recording() {
    return words.length == 0 ? _ -> {} : this::addAll;
  }

  /// One thread's step that drops the lines which were never added, while that pays.
  public Consumer<LineBatch> screening() {
    var payoff = new Payoff(0.4, () -> {});
    Consumer<LineBatch> step = this::retainIn;
    return words.length == 0 ? _ -> {} : lines -> payoff.run(lines, step);
  }

  /// Atomic writes would miss the cache one at a time, so all the words are read first.
  private void addAll(LineBatch batch) {
    look(batch);
    for (int i = 0; i < batch.count; i++) {
      if (batch.listed[i] == 0) {
        long _ =
            (long) WORD.getAndBitwiseOr(words, wordOf(batch.hashes[i]), bitsOf(batch.hashes[i]));
      }
    }
  }

  /// Drops from `batch` the lines that were certainly never added.
  private void retainIn(LineBatch batch) {
    look(batch);
    int kept = 0;
    for (int i = 0; i < batch.count; i++) {
      int passed = batch.listed[i];
      batch.listed[kept] = i;
      kept += passed;
    }
    batch.retainListed(kept);
  }

  /// Puts 1 in `batch.listed` for a line whose bits are all set, and 0 for any other.
  private void look(LineBatch batch) {
    for (int i = 0; i < batch.count; i++) {
      batch.listed[i] = wordOf(batch.hashes[i]);
    }
    batch.readAhead = Words.touch(words, batch.listed, batch.count);
    for (int i = 0; i < batch.count; i++) {
      long missing = ~words[batch.listed[i]] & bitsOf(batch.hashes[i]);
      batch.listed[i] = Long.numberOfTrailingZeros(missing) >>> 6;
    }
  }

  private int wordOf(long hash) {
    return LineHasher.place(hash, words.length);
  }

  private static long bitsOf(long hash) {
    return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
  }
}
