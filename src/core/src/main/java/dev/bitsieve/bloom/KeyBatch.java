package dev.bitsieve.bloom;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Excerpt;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/// One thread's current keys. Filters work on a batch in simple loops, with no branch that depends
/// on a key, so that the processor can overlap the cache misses of many keys.
abstract class KeyBatch {
  static final int CAPACITY = 512;

  final long[] hashes = new long[CAPACITY];

  /// After a lookup, it starts with the places in this batch of the keys that matched.
  final int[] matches = new int[CAPACITY];

  /// For a lookup's own use: 1 for a key that passed a test, and 0 for one that failed.
  final int[] passed = new int[CAPACITY];

  /// For a filter's own use: one place for each key.
  final long[] positions = new long[CAPACITY];

  /// Likewise, a second place.
  final long[] otherPositions = new long[CAPACITY];

  int count;

  /// The place of this batch's first key in its array or block.
  long first;

  /// Fills [#hashes].
  void hash(KeyHasher hasher) {
    var key = KeyBytes.ofThread();
    for (int i = 0; i < count; i++) {
      hashes[i] = hasher.hash(key(i, key));
    }
  }

  /// Sets `into` to key number `i`, and returns it.
  abstract KeyBytes key(int i, KeyBytes into);

  /// Lists in [#matches] the keys that [#passed], and returns how many there are.
  final int listPassed() {
    int found = 0;
    for (int i = 0; i < count; i++) {
      matches[found] = i;
      found += passed[i];
    }
    return found;
  }

  /// Lists in [#matches] the keys that pass `test`.
  final int list(IntPredicate test) {
    for (int i = 0; i < count; i++) {
      passed[i] = test.test(i) ? 1 : 0;
    }
    return listPassed();
  }

  /// Keys that are numbers.
  abstract static class OfNumbers extends KeyBatch {
    abstract long number(int i);

    /// Copies the numbers to [#hashes].
    void load() {
      for (int i = 0; i < count; i++) {
        hashes[i] = number(i);
      }
    }

    @Override
    final void hash(KeyHasher hasher) {
      load();
      hasher.hashInPlace(hashes, count);
    }

    @Override
    final KeyBytes key(int i, KeyBytes into) {
      return into.set(number(i));
    }
  }

  /// Keys that are a stretch of an array of longs.
  static final class OfLongs extends OfNumbers {
    private final long[] keys;

    OfLongs(long[] keys) {
      this.keys = keys;
    }

    @Override
    long number(int i) {
      return keys[(int) first + i];
    }

    @Override
    void load() {
      System.arraycopy(keys, (int) first, hashes, 0, count);
    }
  }

  /// Keys that are a stretch of the current block of lines of the file `name`.
  static KeyBatch ofLines(KeyKind kind, String name, Supplier<LineBlock> current) {
    if (kind == KeyKind.TEXT) {
      return new KeyBatch() {
        @Override
        KeyBytes key(int i, KeyBytes into) {
          var block = current.get();
          return into.set(
              block.bytes(), block.start((int) first + i), block.length((int) first + i));
        }
      };
    }
    return new OfNumbers() {
      @Override
      long number(int i) {
        var block = current.get();
        long plain = kind == KeyKind.INTEGER ? block.plainNumber((int) first + i) : -1;
        return plain >= 0 ? plain : parse(i);
      }

      private long parse(int i) {
        var text = current.get().text((int) first + i).strip();
        try {
          return kind == KeyKind.INTEGER
              ? Long.parseLong(text)
              : KeyKind.bitsOf(Double.parseDouble(text));
        } catch (NumberFormatException e) {
          throw new BitsieveException(
              "%s, line %d: %s is not a key for a filter of %s. If it is a header, name it with --column."
                  .formatted(
                      name,
                      current.get().lineNumber((int) first + i),
                      Excerpt.quote(text),
                      kind.plural),
              e);
        }
      }
    };
  }

  /// Moves through the keys from `from` to `from + length`, and gives each batch to `action`.
  final void forEachIn(long from, int length, Consumer<KeyBatch> action) {
    for (int done = 0; done < length; done += CAPACITY) {
      first = from + done;
      count = Math.min(CAPACITY, length - done);
      action.accept(this);
    }
  }
}
