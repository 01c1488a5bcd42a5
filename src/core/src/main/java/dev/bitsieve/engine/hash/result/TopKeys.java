package dev.bitsieve.engine.hash.result;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/// The most frequent keys, from any number of threads. Equal counts go by the keys' bytes.
///
/// Once it has enough, the worst of them turns nearly every other key away. If more are wanted than
/// its memory holds, sorted runs go to scratch and are merged at the end.
public final class TopKeys implements CountedKeys {
  private static final int BYTES_PER_ENTRY = 80;
  private static final int HEADER = Long.BYTES + Integer.BYTES;

  private final long wanted;
  private final long memory;
  private final ScratchSpace scratch;
  private final List<Entry> held = new ArrayList<>();
  private final List<SpillFile> runs = new ArrayList<>();
  private long heldBytes;
  private volatile @Nullable Entry worst;

  @SuppressWarnings("ArrayRecordComponent") // compared only by rank
  private record Entry(long times, byte[] padded) implements Comparable<Entry> {
    static Entry of(long times, byte[] bytes, int start, int length) {
      return new Entry(times, Arrays.copyOfRange(bytes, start, start + length + LineBlock.PADDING));
    }

    int length() {
      return padded.length - LineBlock.PADDING;
    }

    /// Negative if this comes first.
    int compareTo(long otherTimes, byte[] bytes, int start, int length) {
      return times != otherTimes
          ? Long.compare(otherTimes, times)
          : Arrays.compareUnsigned(padded, 0, length(), bytes, start, start + length);
    }

    @Override
    public int compareTo(Entry other) {
      return compareTo(other.times, other.padded, 0, other.length());
    }
  }

  public TopKeys(long wanted, long memory, ScratchSpace scratch) {
    this.wanted = wanted;
    this.memory = memory;
    this.scratch = scratch;
  }

  @Override
  public void accept(byte[] bytes, int start, int length, long times) {
    var bar = worst;
    if (bar == null || bar.compareTo(times, bytes, start, length) > 0) {
      add(Entry.of(times, bytes, start, length));
    }
  }

  @Override
  public void finish() {}

  private synchronized void add(Entry entry) {
    held.add(entry);
    heldBytes += BYTES_PER_ENTRY + entry.length();
    if (held.size() / 2 >= wanted || heldBytes > memory) {
      keepBest();
      if (heldBytes > memory / 2) {
        spill();
      }
    }
  }

  private void keepBest() {
    Collections.sort(held);
    if (held.size() >= wanted) {
      held.subList((int) wanted, held.size()).clear();
      worst = held.getLast();
      heldBytes = held.stream().mapToLong(entry -> BYTES_PER_ENTRY + entry.length()).sum();
    }
  }

  /// Frames are small, since the merge holds one of each run.
  private void spill() {
    var run = new SpillFile(scratch);
    runs.add(run);
    var frame = new byte[Math.clamp(memory / 1024, 256, SpillFile.FRAME_BYTES)];
    int end = 0;
    for (var entry : held) {
      int size = HEADER + entry.length();
      if (end > 0 && end + size > frame.length) {
        run.append(frame, 0, end);
        end = 0;
      }
      frame = size > frame.length ? new byte[size] : frame;
      Bytes.putLong(frame, end, entry.times);
      Bytes.putInt(frame, end + Long.BYTES, entry.length());
      System.arraycopy(entry.padded, 0, frame, end + HEADER, entry.length());
      end += size;
    }
    if (end > 0) {
      run.append(frame, 0, end);
    }
    held.clear();
    heldBytes = 0;
  }

  /// Gives `sink` the wanted keys, the most frequent first.
  public synchronized void giveTo(CountedKeys sink) {
    keepBest();
    if (!runs.isEmpty()) {
      spill();
      merge(sink);
    }
    held.forEach(entry -> sink.accept(entry.padded, 0, entry.length(), entry.times));
    sink.finish();
  }

  private void merge(CountedKeys sink) {
    var heads = new PriorityQueue<Head>(Comparator.comparing(head -> head.entry));
    runs.stream().map(Head::new).filter(Head::advance).forEach(heads::add);
    for (long given = 0; given < wanted && !heads.isEmpty(); given++) {
      var head = heads.remove();
      sink.accept(head.entry.padded, 0, head.entry.length(), head.entry.times);
      if (head.advance()) {
        heads.add(head);
      }
    }
  }

  /// The next entry of a run.
  private static final class Head {
    private final SpillFile.Cursor frames;
    private Entry entry = new Entry(0, new byte[LineBlock.PADDING]);
    private int at;

    Head(SpillFile run) {
      frames = run.cursor(new SpillFile.Buffer());
    }

    boolean advance() {
      if (at == frames.length()) {
        Job.checkStop();
        try (frames) {
          if (!frames.next()) {
            return false;
          }
        }
        at = 0;
      }
      int length = Bytes.getInt(frames.bytes(), at + Long.BYTES);
      entry = Entry.of(Bytes.getLong(frames.bytes(), at), frames.bytes(), at + HEADER, length);
      at += HEADER + length;
      return true;
    }
  }
}
