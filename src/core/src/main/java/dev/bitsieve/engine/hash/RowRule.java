package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.engine.hash.result.RowMarks;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Request;

/// How a result is found as rows: which join marks rows, and what a mark means.
///
/// A row with no key matches nothing. Where it is to be treated like a marked row, the first
/// reading marks it, so that the second need not look for keys at all.
///
/// @param keepsMarked whether the result is the marked rows, or all the others
record RowRule(Operation joined, Join.Goal goal, boolean keepsMarked, boolean marksKeyless) {
  static RowRule of(Operation operation, Request.Shape shape) {
    if (shape != Request.Shape.ROWS) {
      return new RowRule(operation, Join.Goal.FIRST_ROWS, true, false);
    }
    if (operation.filtersFirstSide()) {
      return new RowRule(operation, Join.Goal.MATCHING_ROWS, operation.keeps(0b11, 2), false);
    }
    // Every row of a repeated key: all but those whose key appears once. A hot key then stays
    // cheap.
    return operation == Operation.REPEATED
        ? new RowRule(Operation.ONCE, Join.Goal.FIRST_ROWS, false, true)
        : new RowRule(operation, Join.Goal.FIRST_ROWS, true, !operation.marksRepeats());
  }

  /// One thread's receiver, which marks rows by this rule.
  Findings findings(Payload payload, long leastCount, RowMarks marks) {
    var marker = marks.new Marker();
    return new Findings() {
      @Override
      public void key(int state, byte[] bytes, int start, int length) {
        long times = payload.hasCount() ? payload.count(bytes, start + length) : 1;
        if (times >= leastCount) {
          marker.mark(payload.row(bytes, start + length), times);
        }
      }

      @Override
      public void row(long row) {
        marker.mark(row, 1);
      }

      @Override
      public void rowWithoutKey(long row) {
        if (marksKeyless) {
          row(row);
        }
      }

      @Override
      public void finish() {
        marker.flush();
      }
    };
  }
}
