package dev.bitsieve.sets;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Digits;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.OrderedOutput;
import dev.bitsieve.support.Pieces;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.stream.IntStream;

/// How values are written to a file.
public enum IntegerFormat {
  /// One decimal number a line.
  DECIMAL,
  /// One dotted address a line.
  IPV4,
  /// Four little-endian bytes each.
  U32,
  /// The fewest ranges of addresses that cover the values, one a line.
  CIDR;

  /// Room that [#encode] needs for each value, and once more at the end.
  public static final int MAX_BYTES = 16;

  /// The format that a file's name asks for.
  public static IntegerFormat of(Path file) {
    return FileFormat.named(file).orElse(FileFormat.TEXT) == FileFormat.U32 ? U32 : DECIMAL;
  }

  /// The heading of a column of them.
  public String heading() {
    return this == CIDR ? "range" : this == IPV4 ? "address" : "value";
  }

  /// One value as text.
  public String text(long value) {
    var bytes = new byte[2 * MAX_BYTES];
    int end =
        this == IPV4 || this == CIDR ? address((int) value, bytes, 0) : decimal(value, bytes, 0);
    return new String(bytes, 0, end - 1, US_ASCII);
  }

  /// Writes `values`, in their order, through one thread.
  public InputSummary write(Integers values, OutputStream out) {
    var writer = writer(out);
    return values.read(
        "Writing " + values.name(), Resources.defaults().withThreads(1), () -> writer);
  }

  /// What writes the values that it is given, in that order. It must be finished.
  public Integers.Sink writer(OutputStream out) {
    if (this == CIDR) {
      return new CidrWriter(out);
    }
    var ordered = new OrderedOutput(out);
    var bytes = new byte[(Integers.BATCH + 1) * MAX_BYTES];
    return new Integers.Sink() {
      private long piece;

      @Override
      public void values(int[] batch, int count) {
        ordered.write(piece++, bytes, encode(batch, count, bytes));
      }

      @Override
      public void range(long from, long to) {
        new Pieces(to - from, Integers.BATCH)
            .forEach((at, count) ->
                values(IntStream.range(0, count).map(i -> (int) (from + at + i)).toArray(), count));
      }
    };
  }

  /// Writes unsigned values, each by itself, to the start of `bytes`, and returns where they end.
  public int encode(int[] values, int count, byte[] bytes) {
    if (this == U32) {
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(values, 0, count);
      return Integer.BYTES * count;
    }
    int at = 0;
    for (int i = 0; i < count; i++) {
      at =
          this == DECIMAL
              ? decimal(Integer.toUnsignedLong(values[i]), bytes, at)
              : address(values[i], bytes, at);
    }
    return at;
  }

  private static int address(int value, byte[] bytes, int start) {
    int at = start;
    for (int shift = 24; shift >= 0; shift -= 8) {
      at = Digits.write((value >>> shift) & 0xFF, bytes, at);
      bytes[at++] = (byte) (shift == 0 ? '\n' : '.');
    }
    return at;
  }

  private static int decimal(long value, byte[] bytes, int start) {
    int end = Digits.write(value, bytes, start);
    bytes[end] = '\n';
    return end + 1;
  }
}
