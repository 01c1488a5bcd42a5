package dev.bitsieve.engine.hash.result;

import dev.bitsieve.internal.Bytes;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.SpillFile;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a join notes about rows, by their numbers, for a second reading to act on: a bit for each
/// row or, where keys are counted, a count. Marks come in any order, and are read nearly in order.
///
/// The first window of rows is held in memory, in pages that are made as they are needed. The marks
/// of each later window wait in scratch until the reading comes to it.
public final class RowMarks {
  private static final int PAGE_WORDS = 512;
  private static final int BUFFERED = 1024;

  private final boolean areCounts;
  private final int markBytes;
  private final int pages;
  private final long windowRows;
  private final long mostWaitingBytes;
  private final ScratchSpace scratch;
  private final Window first;
  private final Map<Long, Waiting> later = new HashMap<>();
  private final LinkedHashMap<Long, Window> loaded = new LinkedHashMap<>();
  private long waitingBytes;

  /// It takes `memory` while it is marked, and up to three times that while it is read.
  public RowMarks(boolean areCounts, long memory, ScratchSpace scratch) {
    this.areCounts = areCounts;
    this.scratch = scratch;
    markBytes = areCounts ? 2 * Long.BYTES : Long.BYTES;
    mostWaitingBytes = memory / 8;
    pages = Math.clamp(memory * 3 / 4 / (Long.BYTES * PAGE_WORDS), 1, 1 << 20);
    windowRows = (long) pages * PAGE_WORDS * (areCounts ? 1 : Long.SIZE);
    first = new Window(0);
  }

  /// One thread's way in. Without its buffer, threads would contend for every mark.
  public final class Marker {
    private final long[] rows = new long[BUFFERED];
    private final long[] counts = new long[BUFFERED];
    private int size;

    public void mark(long row, long count) {
      rows[size] = row;
      counts[size++] = count;
      if (size == BUFFERED) {
        flush();
      }
    }

    public void flush() {
      synchronized (RowMarks.this) {
        for (int i = 0; i < size; i++) {
          if (rows[i] < windowRows) {
            first.set(rows[i], counts[i]);
          } else {
            later.computeIfAbsent(rows[i] / windowRows, _ -> new Waiting()).add(rows[i], counts[i]);
          }
        }
        size = 0;
        if (waitingBytes > mostWaitingBytes) {
          later.values().forEach(Waiting::spill);
        }
      }
    }
  }

  /// One thread's way to read them.
  final class Reader {
    private Window window = first;

    /// The row's count, 1 if it is just marked, or else 0.
    public long get(long row) {
      if (Long.compareUnsigned(row - window.start, windowRows) >= 0) {
        window = windowOf(row);
      }
      return window.get(row);
    }
  }

  /// Threads read rows that lie close together, so two windows serve them all.
  private synchronized Window windowOf(long row) {
    if (row < windowRows) {
      return first;
    }
    var window = loaded.computeIfAbsent(row / windowRows, this::load);
    if (loaded.size() > 2) {
      loaded.pollFirstEntry();
    }
    return window;
  }

  private Window load(long number) {
    var window = new Window(number * windowRows);
    SpillFile.FrameSink setter =
        (frame, from, to) -> {
          for (int at = from; at < to; at += markBytes) {
            window.set(Bytes.getLong(frame, at), Bytes.getLong(frame, at + markBytes - Long.BYTES));
          }
        };
    var waiting = later.get(number);
    if (waiting != null) {
      waiting.file.read(new SpillFile.Buffer(), setter);
      setter.accept(waiting.frame, 0, waiting.end);
    }
    return window;
  }

  private final class Window {
    private final long start;
    private final long[] @Nullable [] words = new long[pages][];

    Window(long start) {
      this.start = start;
    }

    void set(long row, long count) {
      int word = wordOf(row);
      long[] page = words[word / PAGE_WORDS];
      if (page == null) {
        page = new long[PAGE_WORDS];
        words[word / PAGE_WORDS] = page;
      }
      page[word % PAGE_WORDS] |= areCounts ? count : 1L << row;
    }

    long get(long row) {
      int word = wordOf(row);
      long[] page = words[word / PAGE_WORDS];
      long found = page == null ? 0 : page[word % PAGE_WORDS];
      return areCounts ? found : (found >>> row) & 1;
    }

    private int wordOf(long row) {
      return (int) ((row - start) >>> (areCounts ? 0 : 6));
    }
  }

  /// The marks of a later window.
  private final class Waiting {
    private final SpillFile file = new SpillFile(scratch);
    private byte[] frame = new byte[0];
    private int end;

    void add(long row, long count) {
      if (end == frame.length) {
        waitingBytes += Math.max(end, 4 * markBytes);
        frame = Arrays.copyOf(frame, end + Math.max(end, 4 * markBytes));
      }
      Bytes.putLong(frame, end + markBytes - Long.BYTES, count);
      Bytes.putLong(frame, end, row);
      end += markBytes;
      if (end >= SpillFile.FRAME_BYTES) {
        spill();
      }
    }

    void spill() {
      if (end > 0) {
        file.append(frame, 0, end);
      }
      waitingBytes -= frame.length;
      frame = new byte[0];
      end = 0;
    }
  }
}
