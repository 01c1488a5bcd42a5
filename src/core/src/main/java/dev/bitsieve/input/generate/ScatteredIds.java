package dev.bitsieve.input.generate;

import dev.bitsieve.input.LineStyle;
import dev.bitsieve.support.Mix;

/// Each line stands for an id. The ids are a run of consecutive numbers, visited in a scattered
/// order.
public record ScatteredIds(
    LineStyle style, long seed, long firstId, long distinct, int repeats, boolean skewed)
    implements Recipe {
  private static final int AHEAD = 16;

  @Override
  public long lines() {
    return distinct * repeats;
  }

  @Override
  public int meanBytes() {
    return LineWriter.meanBytes(style);
  }

  @Override
  public Writer newWriter() {
    var ids = new long[MOST_LINES];
    long stride = Recipe.stride(distinct, firstId == 0 ? 0.618 : 0.414);
    return (from, count, text) -> {
      chooseIds(from, count, stride, ids);
      return LineWriter.write(style, ids, count, Mix.mix(seed), text);
    };
  }

  /// Without skew, each round lists every id. With it, every `repeats`th line belongs to the one
  /// round, and the lines between are drawn by Zipf's law.
  private void chooseIds(long from, int count, long stride, long[] ids) {
    int every = skewed ? repeats : 1;
    long offset = Recipe.scattered(Math.ceilDiv(from, every), stride, distinct);

    int first = Math.min(count, Math.floorMod(-from, every));
    for (int i = 0; skewed && i < count; i++) {
      ids[i] = firstId + Recipe.zipf(Mix.random(seed + firstId, from + i), distinct);
    }
    step(offset, stride, ids, first, Math.min(every, MOST_LINES), count);
  }

  /// Each id follows from the one that is [#AHEAD] steps back, so that none waits for the last.
  private void step(long start, long stride, long[] ids, int first, int every, int count) {
    int apart = AHEAD * every;
    long offset = start;
    for (int i = first; i < Math.min(count, first + apart); i += every) {
      ids[i] = firstId + offset;
      offset = (offset + stride) % distinct;
    }
    long leap = AHEAD * stride % distinct;
    long end = firstId + distinct;
    for (int i = first + apart; i < count; i += every) {
      long past = ids[i - apart] + leap - end;
      ids[i] = past + firstId + (distinct & (past >> 63));
    }
  }
}
