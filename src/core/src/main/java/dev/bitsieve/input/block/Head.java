package dev.bitsieve.input.block;

import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.Job;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/// The start of a file, where a format looks for titles and a header before blocks are cut.
public final class Head {
  private static final int STEP = 1 << 13;

  private final Part part;
  private final InputStream in;
  private final boolean raw;
  private byte[] bytes = new byte[Marks.OVERREAD];
  private int from;
  private int filled;
  private boolean ended;
  private long linesDropped;

  /// In `raw` text only LF ends a line.
  public Head(Part part, InputStream text, boolean raw) {
    this.part = part;
    this.raw = raw;
    in = text;
  }

  public Part part() {
    return part;
  }

  public long linesDropped() {
    return linesDropped;
  }

  /// The length, with its ending, of the line that starts `offset` bytes into what is left; 0 at
  /// the end of the file.
  public int lineLength(int offset) throws IOException {
    int at = offset;
    while (true) {
      for (; from + at < filled; at++) {
        byte next = bytes[from + at];
        if (next == '\n' || (next == '\r' && !raw && from + at + 1 < filled)) {
          return Scan.afterLineEnd(bytes, from + at, filled) - from - offset;
        }
      }
      if (ended) {
        return at - offset;
      }
      if (at - offset > ReadLimits.MAX_LINE_BYTES + 1) {
        long above = LineSplitter.lineEndsIn(bytes, from, from + offset, raw);
        throw ReadLimits.of(Long.MAX_VALUE)
            .tooLong(part.name() + ", line " + (linesDropped + above + 1));
      }
      at = Math.max(offset, at - 1);
      readMore();
    }
  }

  /// Whether asking for what lies past `offset` would wait on a slow pipe.
  public boolean isStalledAt(int offset) {
    return from + offset == filled && !ended && part.isStalled();
  }

  private void readMore() throws IOException {
    if (bytes.length - Marks.OVERREAD - filled < STEP) {
      int held = filled - from;
      bytes = Arrays.copyOfRange(bytes, from, from + held + held / 2 + STEP + Marks.OVERREAD);
      from = 0;
      filled = held;
    }
    int read = in.read(bytes, filled, STEP);
    ended = read < 0;
    filled += Math.max(0, read);
  }

  /// Some of what is left, which [#lineLength] has reached.
  public byte[] copy(int offset, int length) {
    return Arrays.copyOfRange(bytes, from + offset, from + offset + length);
  }

  /// Drops whole lines, of `length` bytes in all.
  public void drop(int length) {
    linesDropped += LineSplitter.lineEndsIn(bytes, from, from + length, raw);
    from += length;
  }

  /// Drops up to `count` lines, and shows each to `dropped`.
  public void dropLines(long count, Consumer<byte[]> dropped) throws IOException {
    int length;
    for (long left = count; left > 0 && (length = lineLength(0)) > 0; left--) {
      Job.checkStop();
      dropped.accept(copy(0, length));
      drop(length);
    }
  }

  InputStream rest() {
    var held = new ByteArrayInputStream(bytes, from, filled - from);
    return ended ? held : new SequenceInputStream(held, in);
  }
}
