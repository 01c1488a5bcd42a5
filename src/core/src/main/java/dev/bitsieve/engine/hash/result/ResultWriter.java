package dev.bitsieve.engine.hash.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.LineHash;
import dev.bitsieve.input.block.Digits;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.job.Job;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/// Counts, sums, previews and writes the lines of a result, which come from several threads.
public final class ResultWriter {
  private static final int PREVIEW_BYTES = 200;

  private static final byte[] NEWLINE = {'\n'};

  private final OutputStream out;
  private final Layout layout;
  private final OutputStream counts;
  private final int bufferBytes;
  private final List<String> preview = new ArrayList<>();
  private byte[] header = new byte[0];
  private long count;
  private long checksum;
  private long guardedCells;

  /// @param counts gets each key's count as eight bytes, if the layout sets them apart
  public ResultWriter(OutputStream out, Layout layout, OutputStream counts, int bufferBytes) {
    this.out = out;
    this.layout = layout;
    this.counts = counts;
    this.bufferBytes = bufferBytes;
  }

  /// The header goes out with the first line, or else at the end: a job that fails early writes
  /// none.
  public void startWith(byte[] header) {
    this.header = header;
  }

  /// One thread's buffer, which runs `awaitTurn` before it writes.
  public Buffer buffer(Runnable awaitTurn) {
    return new Buffer(awaitTurn);
  }

  private void writeHeader() {
    if (header.length > 0) {
      write(out, header, header.length);
      header = new byte[0];
    }
  }

  /// Ends the result.
  public synchronized Outcome.Found found(String unit) {
    writeHeader();
    return new Outcome.Found(
        unit, count, checksum, List.copyOf(preview), guardedCells, Optional.empty());
  }

  private static void write(OutputStream to, byte[] bytes, int length) {
    Job.checkStop();
    try {
      to.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public final class Buffer implements CountedKeys, Layout.Text {
    private final byte[] text = new byte[bufferBytes + LineBlock.PADDING];
    private final byte[] numbers =
        new byte[layout.counts() == Layout.Counts.APART ? bufferBytes : 0];
    private final byte[] digits = new byte[32];
    private final List<String> shown = new ArrayList<>();
    private final Runnable awaitTurn;
    private final boolean isPlain = layout.isPlain();
    private int toShow = Report.PREVIEW;
    private int end;
    private int numbersEnd;
    private long lines;
    private long sum;
    private long guarded;

    private Buffer(Runnable awaitTurn) {
      this.awaitTurn = awaitTurn;
    }

    @Override
    public void accept(byte[] bytes, int start, int length, long times) {
      lines++;
      addToChecksum(bytes, start, length);
      if (toShow > 0) {
        show(layout.counts() == Layout.Counts.NONE ? "" : times + "\t", bytes, start, length);
      }
      if (isPlain && length < bufferBytes - end) {
        Bytes.copyPadded(bytes, start, text, end, length);
        end += length;
        text[end++] = '\n';
      } else if (Layout.mostBytes(length) <= bufferBytes - Math.max(end, numbersEnd)) {
        encode(bytes, start, length, times);
      } else {
        alone(() -> encode(bytes, start, length, times));
      }
    }

    void addToChecksum(byte[] bytes, int start, int length) {
      sum += LineHash.DEFAULT.hashBytesToLong(bytes, start, length);
    }

    public void acceptRows(LineBlock rows, IntPredicate isKept) {
      for (int row = 0; row < rows.count(); row++) {
        if (isKept.test(row)) {
          rows.spell(row);
          acceptRow(rows.bytes(), rows.start(row), rows.length(row));
        }
      }
    }

    /// Takes a row with its line ending. The last row of a file, which may have none, gets LF.
    void acceptRow(byte[] bytes, int start, int length) {
      lines++;
      int last = length == 0 ? 0 : bytes[start + length - 1];
      boolean isEnded = last == '\n' || last == '\r';
      if (toShow > 0) {
        int ending =
            length > 1 && last == '\n' && bytes[start + length - 2] == '\r' ? 2 : isEnded ? 1 : 0;
        show("", bytes, start, length - ending);
      }
      if (isEnded && length <= bufferBytes - end) {
        System.arraycopy(bytes, start, text, end, length);
        end += length;
      } else {
        alone(() -> {
          put(bytes, start, length);
          put(NEWLINE, 0, isEnded ? 0 : 1);
        });
      }
    }

    private void encode(byte[] bytes, int start, int length, long times) {
      if (layout.counts() == Layout.Counts.APART) {
        Bytes.putLong(numbers, numbersEnd, times);
        numbersEnd += Long.BYTES;
      } else if (layout.counts() == Layout.Counts.BEFORE_KEYS) {
        put(digits, 0, Digits.write(times, digits, 0));
        put(layout.separator());
      }
      guarded += layout.write(bytes, start, length, this);
      put((byte) '\n');
    }

    /// Writes what the buffer holds and then what `line` puts, which may be longer than the buffer,
    /// with no other thread's lines between.
    private void alone(Runnable line) {
      awaitTurn.run();
      synchronized (ResultWriter.this) {
        drain();
        line.run();
        drain();
      }
    }

    private void show(String prefix, byte[] bytes, int start, int length) {
      toShow--;
      shown.add(
          prefix
              + new String(bytes, start, Math.min(length, PREVIEW_BYTES), UTF_8)
              + (length > PREVIEW_BYTES ? "..." : ""));
    }

    @Override
    public void put(byte[] bytes, int start, int length) {
      for (int at = start; at < start + length; ) {
        if (end == bufferBytes) {
          drain();
        }
        int piece = Math.min(start + length - at, bufferBytes - end);
        System.arraycopy(bytes, at, text, end, piece);
        end += piece;
        at += piece;
      }
    }

    @Override
    public void put(byte one) {
      if (end == bufferBytes) {
        drain();
      }
      text[end++] = one;
    }

    /// Writes what it holds. It can be used further.
    @Override
    public void finish() {
      alone(() -> {});
    }

    private void drain() {
      if (end > 0) {
        writeHeader();
        write(out, text, end);
        write(counts, numbers, numbersEnd);
        end = 0;
        numbersEnd = 0;
      }
      shown.stream().limit(Report.PREVIEW - preview.size()).forEach(preview::add);
      shown.clear();
      toShow = Report.PREVIEW - preview.size();
      count += lines;
      checksum += sum;
      guardedCells += guarded;
      lines = 0;
      sum = 0;
      guarded = 0;
    }
  }
}
