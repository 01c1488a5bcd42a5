package dev.bitsieve.engine.dense;

import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Job;
import dev.bitsieve.support.IntegerFrames;
import dev.bitsieve.support.SpillFile.FrameSink;
import java.nio.ByteBuffer;

/// Packs one thread's integers into [IntegerFrames]. Values and ranges gather apart, so their order
/// is kept only if `inOrder`, at the price of more frames.
final class FrameWriter implements Integers.Sink {
  private final FrameSink frames;
  private final boolean inOrder;
  private final ByteBuffer values = IntegerFrames.view(new byte[Integers.BATCH * Integer.BYTES]);
  private final ByteBuffer ranges = IntegerFrames.view(new byte[Integers.BATCH * Long.BYTES + 1]);

  FrameWriter(FrameSink frames, boolean inOrder) {
    this.frames = frames;
    this.inOrder = inOrder;
  }

  /// What unpacks frames into `sink`, and reports their bytes to `job`.
  static FrameSink reader(Integers.Sink sink, Job job) {
    var batch = new int[Integers.BATCH];
    return (frame, _, end) -> {
      IntegerFrames.read(frame, end, batch, sink::values, sink::range);
      job.advance(end);
    };
  }

  @Override
  public void values(int[] batch, int count) {
    if (inOrder) {
      flushRanges();
    }
    if (values.remaining() < count * Integer.BYTES) {
      flushValues();
    }
    values.asIntBuffer().put(batch, 0, count);
    values.position(values.position() + count * Integer.BYTES);
  }

  @Override
  public void range(long from, long to) {
    if (inOrder) {
      flushValues();
    }
    if (from < to && IntegerFrames.putRange(ranges, from, to).remaining() == 1) {
      flushRanges();
    }
  }

  @Override
  public void finish() {
    flushValues();
    flushRanges();
  }

  private void flushValues() {
    if (values.position() > 0) {
      frames.accept(values.array(), values.arrayOffset(), values.position());
      values.clear();
    }
  }

  private void flushRanges() {
    if (ranges.position() > 0) {
      frames.accept(ranges.array(), ranges.arrayOffset(), ranges.position() + 1);
      ranges.clear();
    }
  }
}
