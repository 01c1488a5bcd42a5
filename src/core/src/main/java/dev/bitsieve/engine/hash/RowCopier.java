package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.engine.hash.result.ResultWriter;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.support.Turns;
import java.util.Arrays;

/// Copies rows as their keys are looked up in tables in memory, which spares the second reading.
final class RowCopier {
  private final boolean keepsMatches;
  private final ResultWriter writer;
  private final Turns turns = new Turns();
  private volatile boolean hasCopied;

  RowCopier(boolean keepsMatches, ResultWriter writer) {
    this.keepsMatches = keepsMatches;
    this.writer = writer;
  }

  boolean hasCopied() {
    return hasCopied;
  }

  /// One thread's receiver.
  Findings newFindings() {
    hasCopied = true;
    return new Findings() {
      private long sequence;
      private final ResultWriter.Buffer out = writer.buffer(() -> turns.await(sequence));
      private long[] matches = new long[64];
      private int count;
      private int next;

      @Override
      public void key(int state, byte[] bytes, int start, int length) {}

      @Override
      public void row(long row) {
        if (count + 1 == matches.length) {
          matches = Arrays.copyOf(matches, 2 * matches.length);
        }
        matches[count++] = row;
      }

      @Override
      public void endBlock(LineBlock block) {
        sequence = block.sequence();
        long first = block.firstRow();
        matches[count] = Payload.NO_ROW;
        out.acceptRows(block.rows(), row -> isNextMatch(first + row) == keepsMatches);
        out.finish();
        turns.pass();
        count = 0;
        next = 0;
      }

      private boolean isNextMatch(long row) {
        boolean isMatch = matches[next] == row;
        next += isMatch ? 1 : 0;
        return isMatch;
      }

      @Override
      public void finish() {}
    };
  }
}
