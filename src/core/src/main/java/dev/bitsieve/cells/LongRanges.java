package dev.bitsieve.cells;

import dev.bitsieve.job.Job;
import dev.bitsieve.support.IntegerFrames.RangeSink;
import java.util.Arrays;

/// Gathers one thread's long ranges and merges those that overlap, so that a million copies of a
/// range of millions cost little more than one.
///
/// Only how many ranges cover a value matters, and only up to what a cell can count. So starts and
/// ends are sorted apart, and those that lie deeper than that are dropped.
final class LongRanges {
  /// A shorter range is set in less time than it takes to sort it.
  private static final int LONG = 1 << 12;

  private final int depth;
  private final int capacity;
  private final RangeSink target;
  private long[] starts = new long[0];
  private long[] ends = new long[0];
  private int count;

  /// @param depth the most that a cell can count
  LongRanges(int depth, int capacity, RangeSink target) {
    this.depth = depth;
    this.capacity = capacity;
    this.target = target;
  }

  void add(long from, long to) {
    if (to - from < LONG) {
      target.accept(from, to);
      return;
    }
    if (count == capacity) {
      merge();
      if (count > capacity / 2) {
        flush();
      }
    } else if (count == starts.length) {
      starts = Arrays.copyOf(starts, Math.min(capacity, 2 * count + 16));
      ends = Arrays.copyOf(ends, starts.length);
    }
    starts[count] = from;
    ends[count++] = to;
  }

  void flush() {
    merge();
    for (int i = 0; i < count; i++) {
      Job.checkStop();
      target.accept(starts[i], ends[i]);
    }
    count = 0;
  }

  private void merge() {
    Arrays.sort(starts, 0, count);
    Arrays.sort(ends, 0, count);
    int startsKept = 0;
    int endsKept = 0;
    for (int start = 0, end = 0; end < count; ) {
      if (start < count && starts[start] <= ends[end]) {
        starts[startsKept] = starts[start++];
        startsKept += start - end <= depth ? 1 : 0;
      } else {
        ends[endsKept] = ends[end];
        endsKept += start - end++ <= depth ? 1 : 0;
      }
    }
    count = startsKept;
  }
}
