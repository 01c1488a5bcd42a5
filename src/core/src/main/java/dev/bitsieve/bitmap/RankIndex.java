package dev.bitsieve.bitmap;

import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;

/// Running counts of set bits, one for every 64 words: 1.6% of the bitmap's size.
final class RankIndex {
  private static final int BLOCK_WORDS = 64;

  private final long[] words;
  private final long[] before;

  RankIndex(long[] words) {
    this.words = words;
    before = new long[Math.ceilDiv(words.length, BLOCK_WORDS) + 1];
    for (int block = 1; block < before.length; block++) {
      int from = (block - 1) * BLOCK_WORDS;
      before[block] =
          before[block - 1] + Words.count(words, from, Math.min(words.length, from + BLOCK_WORDS));
    }
  }

  long rank(long value) {
    int word = (int) (value >>> 6);
    int block = word / BLOCK_WORDS;
    return before[block]
        + Words.count(words, block * BLOCK_WORDS, word)
        + Long.bitCount(words[word] << ~value);
  }

  long select(long position) {
    long count = before[before.length - 1];
    if (position < 0 || position >= count) {
      throw new IllegalArgumentException(
          "There is no position %d among %s. Positions count from 0."
              .formatted(position, Quantities.count(count, "value")));
    }
    int block = 0;
    for (int step = Integer.highestOneBit(before.length); step > 0; step >>= 1) {
      if (block + step < before.length && before[block + step] <= position) {
        block += step;
      }
    }
    long left = position - before[block];
    int i = block * BLOCK_WORDS;
    for (; left >= Long.bitCount(words[i]); i++) {
      left -= Long.bitCount(words[i]);
    }
    return 64L * i + Long.numberOfTrailingZeros(Long.expand(1L << left, words[i]));
  }
}
