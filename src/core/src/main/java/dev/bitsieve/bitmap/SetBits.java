package dev.bitsieve.bitmap;

import java.util.Comparator;
import java.util.Spliterator;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// The positions of the set bits in some words, ascending.
final class SetBits implements Spliterator.OfLong {
  private final long[] words;
  private final int end;
  private int next;
  private long pending;

  SetBits(long[] words, int from, int to) {
    this.words = words;
    next = from;
    end = to;
  }

  @Override
  public boolean tryAdvance(LongConsumer action) {
    while (pending == 0) {
      if (next == end) {
        return false;
      }
      pending = words[next++];
    }
    long value = 64L * (next - 1) + Long.numberOfTrailingZeros(pending);
    pending &= pending - 1;
    action.accept(value);
    return true;
  }

  @Override
  public Spliterator.@Nullable OfLong trySplit() {
    if (pending != 0 || end - next < 1024) {
      return null;
    }
    int start = next;
    next = (next + end) >>> 1;
    return new SetBits(words, start, next);
  }

  @Override
  public long estimateSize() {
    return 64L * (end - next + 1);
  }

  @Override
  public int characteristics() {
    return ORDERED | DISTINCT | SORTED | NONNULL;
  }

  @Override
  public @Nullable Comparator<? super Long> getComparator() {
    return null;
  }
}
