package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.LineKeys;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.job.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.IntBuffer;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.io.output.ProxyOutputStream;

/// What came of asking a filter about the lines of an input.
///
/// @param matches the lines that it might contain, repeats included
public record Query(long matches, InputSummary input) {
  /// A thread holds its longest line in a block, in the block that this grew from, and as output.
  private static final int COPIES_OF_A_LINE = 4;

  static Query run(Filter filter, Lines lines, KeyKind kind, OutputStream out, Resources spare) {
    var limits = ReadLimits.of(spare.memory());
    int threads =
        spare.threadsFor(limits.bytesPerThread() + (long) COPIES_OF_A_LINE * limits.maxLineBytes());
    var matches = new LongAdder();
    var input =
        lines.writeTo(
            flushing(out),
            spare.withThreads(threads),
            () -> {
              var keys = new LineKeys(kind);
              return block -> matches.add(retainMatches(filter, keys, block));
            });
    return new Query(matches.sum(), input);
  }

  private static int retainMatches(Filter filter, LineKeys keys, LineBlock block) {
    var kept = IntBuffer.allocate(block.count());
    keys.forEachBatch(
        block,
        batch -> {
          int matched = filter.match(batch);
          for (int i = 0; i < matched; i++) {
            kept.put((int) batch.first + batch.matches[i]);
          }
        });
    block.retain(kept.array(), kept.position());
    return kept.position();
  }

  private static OutputStream flushing(OutputStream out) {
    return new ProxyOutputStream(out) {
      @Override
      protected void afterWrite(int count) throws IOException {
        if (count > 0) {
          flush();
        }
      }
    };
  }
}
