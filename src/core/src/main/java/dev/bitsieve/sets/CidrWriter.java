package dev.bitsieve.sets;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.input.Integers;
import dev.bitsieve.support.OrderedOutput;
import java.io.OutputStream;

/// Writes each run of consecutive values as the fewest CIDR ranges that cover it.
final class CidrWriter implements Integers.Sink {
  private final OrderedOutput out;
  private final StringBuilder text = new StringBuilder();
  private long pieces;
  private long start;
  private long end;

  CidrWriter(OutputStream out) {
    this.out = new OrderedOutput(out);
  }

  @Override
  public void values(int[] values, int count) {
    for (int i = 0; i < count; i++) {
      range(Integer.toUnsignedLong(values[i]), Integer.toUnsignedLong(values[i]) + 1);
    }
  }

  @Override
  public void range(long from, long to) {
    if (from != end) {
      endRun();
      start = from;
    }
    end = to;
  }

  /// Takes each time the largest block that is aligned at the start and does not pass the end.
  private void endRun() {
    while (start < end) {
      long size =
          Math.min(Long.lowestOneBit(start | Integers.RANGE), Long.highestOneBit(end - start));
      text.append(IntegerFormat.IPV4.text(start))
          .append('/')
          .append(Integer.SIZE - Long.numberOfTrailingZeros(size))
          .append('\n');
      start += size;
    }
    if (text.length() > 1 << 16) {
      flush();
    }
  }

  @Override
  public void finish() {
    endRun();
    flush();
  }

  private void flush() {
    out.write(pieces++, text.toString().getBytes(US_ASCII), text.length());
    text.setLength(0);
  }
}
