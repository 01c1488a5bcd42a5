package dev.bitsieve.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.LineHash;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// Counts, sums and previews the lines of a result and, given a stream, writes them.
final class ResultWriter {
  private static final int PREVIEW_LINES = 10;
  private static final int PREVIEW_BYTES = 200;

  private final @Nullable OutputStream out;
  private final List<String> preview = new ArrayList<>();
  private final LongAdder count = new LongAdder();
  private final LongAdder checksum = new LongAdder();

  ResultWriter(@Nullable OutputStream out) {
    this.out = out;
  }

  long count() {
    return count.sum();
  }

  long checksum() {
    return checksum.sum();
  }

  synchronized List<String> preview() {
    return List.copyOf(preview);
  }

  private synchronized boolean addToPreview(byte[] bytes, int start, int length) {
    if (preview.size() < PREVIEW_LINES) {
      preview.add(
          new String(bytes, start, Math.min(length, PREVIEW_BYTES), UTF_8)
              + (length > PREVIEW_BYTES ? "..." : ""));
    }
    return preview.size() < PREVIEW_LINES;
  }

  /// One thread's buffer.
  final class Part implements LineTable.LineSink {
    private final byte[] text;
    private int end;
    private long lines;
    private long sum;
    private boolean previewing = true;

    Part(int bytes) {
      text = new byte[bytes + LineBlock.PADDING];
    }

    @Override
    public void accept(byte[] bytes, int start, int length) {
      lines++;
      sum += LineHash.DEFAULT.hashBytesToLong(bytes, start, length);
      if (previewing) {
        previewing = addToPreview(bytes, start, length);
      }
      if (length >= text.length - LineBlock.PADDING - end) {
        writeBufferAnd(bytes, start, length);
      } else {
        Bytes.copyPadded(bytes, start, text, end, length);
        end += length;
        text[end++] = '\n';
      }
    }

    private void writeBufferAnd(byte[] bytes, int start, int length) {
      synchronized (ResultWriter.this) {
        write(text, 0, end);
        new Pieces(length, text.length)
            .forEach((from, size) -> write(bytes, start + (int) from, size));
        write(new byte[] {'\n'}, 0, 1);
      }
      end = 0;
    }

    void finish() {
      synchronized (ResultWriter.this) {
        write(text, 0, end);
      }
      count.add(lines);
      checksum.add(sum);
    }

    private void write(byte[] bytes, int start, int length) {
      Job.checkStop();
      try {
        if (out != null) {
          out.write(bytes, start, length);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
