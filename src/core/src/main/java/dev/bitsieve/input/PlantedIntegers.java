package dev.bitsieve.input;

import dev.bitsieve.input.number.IndexedIntegers;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;
import java.util.stream.LongStream;

/// Shuffled values that know how often each of them appears, so that a result can be checked
/// without storing anything.
///
/// A seeded bijection gives every value a rank. The ranks are dealt out in rounds, and the more
/// rounds a rank takes part in, the more often its value appears.
public final class PlantedIntegers extends IndexedIntegers {
  private static final int FIRST = 0x7FEB352D;
  private static final int SECOND = 0x846CA68B;
  private static final int THIRD = 0x21F0AAAD;

  private final long[] roundSizes;
  private final long key;

  PlantedIntegers(long[] valuesSeen, long seed) {
    this(Mix.random(seed, 0), roundSizes(valuesSeen));
  }

  private PlantedIntegers(long key, long[] roundSizes) {
    super(
        roundSizes.length == 1 ? "distinct values" : "planted values",
        LongStream.of(roundSizes).sum(),
        (from, count, to) -> deal(roundSizes, key, from, count, to));
    this.roundSizes = roundSizes;
    this.key = key;
  }

  private static long[] roundSizes(long[] valuesSeen) {
    var sizes = new long[valuesSeen.length];
    long values = 0;
    for (int round = sizes.length - 1; round >= 0; round--) {
      if (valuesSeen[round] < 0 || valuesSeen[round] > RANGE - values) {
        throw new IllegalArgumentException(
            "There can be from 0 to 4,294,967,296 different values, not %s."
                .formatted(
                    Quantities.count(
                        valuesSeen[round] < 0 ? valuesSeen[round] : values + valuesSeen[round])));
      }
      values += valuesSeen[round];
      sizes[round] = values;
    }
    return sizes;
  }

  /// How often `value` appears.
  public int countOf(long value) {
    long rank = Integer.toUnsignedLong(rankOf((int) checked(value)));
    int rounds = 0;
    while (rounds < roundSizes.length && rank < roundSizes[rounds]) {
      rounds++;
    }
    return rounds;
  }

  public boolean contains(long value) {
    return countOf(value) > 0;
  }

  private static void deal(long[] roundSizes, long key, long from, int count, int[] to) {
    long rank = from;
    int done = 0;
    for (long size : roundSizes) {
      int length = Math.clamp(size - rank, 0, count - done);
      valuesOf((int) rank + (int) key - done, key, to, done, done + length);
      done += length;
      rank = Math.max(0, rank - size);
    }
  }

  /// The seed enters every round. Steps after its last entry cancel when two seeds are compared,
  /// and too few before it leave their values related.
  private static void valuesOf(int base, long key, int[] to, int from, int end) {
    int second = roundKey(key, 1);
    int third = roundKey(key, 2);
    int fourth = roundKey(key, 3);
    for (int i = from; i < end; i++) {
      int x = base + i;
      x = (x ^ (x >>> 16)) * FIRST;
      x = ((x ^ (x >>> 16)) + second) * SECOND;
      x = ((x ^ (x >>> 16)) + third) * THIRD;
      x = ((x ^ (x >>> 16)) + fourth) * FIRST;
      to[i] = x ^ (x >>> 16);
    }
  }

  private int rankOf(int value) {
    int x = (value ^ (value >>> 16)) * inverse(FIRST) - roundKey(key, 3);
    x = (x ^ (x >>> 16)) * inverse(THIRD) - roundKey(key, 2);
    x = (x ^ (x >>> 16)) * inverse(SECOND) - roundKey(key, 1);
    x = (x ^ (x >>> 16)) * inverse(FIRST);
    return (x ^ (x >>> 16)) - (int) key;
  }

  private static int roundKey(long key, int round) {
    return (int) Mix.random(key, round);
  }

  /// The inverse of an odd number modulo 2^32, by Newton's iteration.
  private static int inverse(int odd) {
    int inverse = odd;
    for (int step = 0; step < 4; step++) {
      inverse *= 2 - odd * inverse;
    }
    return inverse;
  }
}
