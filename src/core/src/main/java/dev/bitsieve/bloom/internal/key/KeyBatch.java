package dev.bitsieve.bloom.internal.key;

import dev.bitsieve.internal.Words;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/// One thread's current keys. Filters work on a batch in simple loops, with no branch that depends
/// on a key, so that the processor can overlap the cache misses of many keys.
public abstract class KeyBatch {
  public static final int CAPACITY = 512;

  public final long[] hashes = new long[CAPACITY];

  /// After a lookup, it starts with the places in this batch of the keys that matched.
  public final int[] matches = new int[CAPACITY];

  /// For a lookup's own use: 1 for a key that passed a test, and 0 for one that failed.
  public final int[] passed = new int[CAPACITY];

  /// For a filter's own use: one place for each key.
  public final long[] positions = new long[CAPACITY];

  /// Likewise, a second place.
  public final long[] otherPositions = new long[CAPACITY];

  /// Likewise, a fingerprint.
  public final int[] fingerprints = new int[CAPACITY];

  /// Likewise, the index of a word.
  public final int[] indexes = new int[CAPACITY];

  // Holds what reading ahead has read, so that the compiler cannot drop it.
  @SuppressWarnings("UnusedVariable")
  private long readAhead;

  public int count;

  /// The place of this batch's first key in its array or block.
  public long first;

  /// Fills [#hashes].
  public void hash(KeyHasher hasher) {
    var key = KeyBytes.ofThread();
    for (int i = 0; i < count; i++) {
      hashes[i] = hasher.hash(key(i, key));
    }
  }

  /// Brings the words that the first `count` [#indexes] name into the cache.
  public final void readAhead(long[] words, int count) {
    readAhead = Words.touch(words, indexes, count);
  }

  /// Sets `into` to key number `i`, and returns it.
  public abstract KeyBytes key(int i, KeyBytes into);

  /// Lists in [#matches] the keys that [#passed], and returns how many there are.
  public final int listPassed() {
    int found = 0;
    for (int i = 0; i < count; i++) {
      matches[found] = i;
      found += passed[i];
    }
    return found;
  }

  /// Lists in [#matches] the keys that pass `test`.
  public final int list(IntPredicate test) {
    for (int i = 0; i < count; i++) {
      passed[i] = test.test(i) ? 1 : 0;
    }
    return listPassed();
  }

  /// Keys that are numbers.
  public abstract static class OfNumbers extends KeyBatch {
    public abstract long number(int i);

    /// Copies the numbers to [#hashes].
    void load() {
      for (int i = 0; i < count; i++) {
        hashes[i] = number(i);
      }
    }

    @Override
    public final void hash(KeyHasher hasher) {
      load();
      hasher.hashInPlace(hashes, count);
    }

    @Override
    public final KeyBytes key(int i, KeyBytes into) {
      return into.set(number(i));
    }
  }

  /// Keys that are a stretch of an array of longs.
  public static final class OfLongs extends OfNumbers {
    private final long[] keys;

    public OfLongs(long[] keys) {
      this.keys = keys;
    }

    @Override
    public long number(int i) {
      return keys[(int) first + i];
    }

    @Override
    void load() {
      System.arraycopy(keys, (int) first, hashes, 0, count);
    }
  }

  /// Moves through the keys from `from` to `from + length`, and gives each batch to `action`.
  public final void forEachIn(long from, int length, Consumer<KeyBatch> action) {
    for (int done = 0; done < length; done += CAPACITY) {
      first = from + done;
      count = Math.min(CAPACITY, length - done);
      action.accept(this);
    }
  }
}
