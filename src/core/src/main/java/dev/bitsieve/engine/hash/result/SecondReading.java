package dev.bitsieve.engine.hash.result;

import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Turns;
import java.util.function.Function;
import java.util.function.Supplier;

/// Reads the first side once more, on all threads, and gives what its marks select, in its order.
public record SecondReading(Lines side, RowMarks marks, Job job, Resources resources) {
  /// Copies whole rows, and looks for no keys.
  public void copyRows(boolean keepsMarked, ResultWriter writer) {
    read(
        side.rowsOnly(),
        writer::buffer,
        (block, marked, out) -> {
          long first = block.firstRow();
          out.acceptRows(block.rows(), row -> (marked.get(first + row) != 0) == keepsMarked);
        });
  }

  /// Copies the marked rows, which are their own keys.
  public void copyRecords(ResultWriter writer) {
    read(
        side.withRows(),
        writer::buffer,
        (block, marked, out) -> {
          var rows = block.rows();
          var keys = block.written();
          long first = block.firstRow();
          for (int key = 0; key < block.count(); key++) {
            int row = block.rowOf(key);
            if (marked.get(first + row) != 0) {
              out.addToChecksum(keys.bytes(), keys.start(key), keys.length(key));
              out.acceptRow(rows.bytes(), rows.start(row), rows.length(row));
            }
          }
        });
  }

  /// Gives the key of each marked row as it was written.
  ///
  /// @param receivers makes a thread's receiver, from what it must run before it writes
  public void giveKeys(Function<Runnable, CountedKeys> receivers) {
    read(
        side,
        receivers,
        (block, marked, out) -> {
          var keys = block.written();
          long first = block.firstRow();
          for (int key = 0; key < block.count(); key++) {
            long times = marked.get(first + block.rowOf(key));
            if (times != 0) {
              out.accept(keys.bytes(), keys.start(key), keys.length(key), times);
            }
          }
        });
  }

  private interface Step<R> {
    void select(LineBlock block, RowMarks.Reader marked, R receiver);
  }

  private <R extends CountedKeys> void read(
      Lines lines, Function<Runnable, R> receivers, Step<R> step) {
    job.retitle("Writing the result");
    job.expectMore(lines.extent().amount());
    var turns = new Turns();
    Supplier<Lines.Sink> sinks =
        () ->
            new Lines.Sink() {
              private final RowMarks.Reader marked = marks.new Reader();
              private long sequence;
              private final R receiver = receivers.apply(() -> turns.await(sequence));

              @Override
              public void accept(LineBlock block) {
                sequence = block.sequence();
                step.select(block, marked, receiver);
                receiver.finish();
                turns.await(sequence);
                turns.pass();
              }
            };
    lines.read(job, resources, sinks);
  }
}
