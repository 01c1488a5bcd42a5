package dev.bitsieve.engine;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Settings;
import dev.bitsieve.support.SpillFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/// Frames that are written once and read many times, such as a result that outlives its job. The
/// first stay in memory. The rest go to scratch, which is freed when the store is unreachable, or
/// when the JVM ends.
public final class Store {
  private static final long MAX_HELD_BYTES = 16 << 20;
  private static final int SPOOL_BYTES = 1 << 18;

  private final List<byte[]> held = new ArrayList<>();
  private final ScratchSpace space;
  private final boolean ownsSpace;
  private final SpillFile file;
  private final long allowance;
  private long bytes;

  /// Loaded by the first store that spills.
  private static final class OnDisk {
    static final Cleaner CLEANER = Cleaner.create();
    static final Set<ScratchSpace> SPACES = ConcurrentHashMap.newKeySet();

    static {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> SPACES.forEach(ScratchSpace::close)));
    }

    static void watch(Store store, ScratchSpace space) {
      if (!SPACES.isEmpty()) {
        System.gc(); // A heap with room to spare would never find the results that were dropped.
      }
      SPACES.add(space);
      CLEANER.register(
          store,
          () -> {
            SPACES.remove(space);
            space.close();
          });
    }
  }

  /// With scratch of its own.
  public Store(Settings settings) {
    this(
        new ScratchSpace(settings.scratch(), Long.MAX_VALUE),
        true,
        settings.resources().memory() / 32);
  }

  /// Within a job's scratch, and no longer than that lasts.
  public Store(ScratchSpace space) {
    this(space, false, 0);
  }

  private Store(ScratchSpace space, boolean ownsSpace, long memory) {
    this.space = space;
    this.ownsSpace = ownsSpace;
    file = new SpillFile(space);
    allowance = Math.min(MAX_HELD_BYTES, memory);
  }

  /// `lines` as they now stand, with whatever can be read only once copied to `space`.
  public static Lines rereadable(Lines lines, ScratchSpace space) {
    var kept =
        lines
            .pinned()
            .rereadable(pipe -> {
              var copy = new Store(space);
              Uncheck.getAsLong(
                  () -> IOUtils.copyLarge(pipe, copy.output(), new byte[SPOOL_BYTES]));
              return copy::input;
            });
    if (kept.size().isPresent()) {
      return kept;
    }
    var copy = new Store(space);
    kept.writeTo(copy.output(), Resources.defaults().withThreads(1), () -> _ -> {});
    return Lines.ofOwn(lines.name(), copy.bytes(), copy::input).as(lines.keyForm());
  }

  /// Does `work` that fills it, and frees its scratch at once if that fails.
  public <T> T fill(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      space.close();
      throw e;
    }
  }

  /// The bytes of all its frames.
  public synchronized long bytes() {
    return bytes;
  }

  public synchronized void append(byte[] frame, int from, int to) {
    if (bytes + to - from <= allowance) {
      held.add(Arrays.copyOfRange(frame, from, to));
    } else {
      if (ownsSpace && bytes <= allowance) {
        OnDisk.watch(this, space);
      }
      file.append(frame, from, to);
    }
    bytes += to - from;
  }

  /// Passes on every frame, in order.
  public void read(SpillFile.FrameSink sink) {
    held.forEach(frame -> sink.accept(frame, 0, frame.length));
    try {
      file.read(new SpillFile.Buffer(), sink);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /// A stream of which each write is a frame.
  public OutputStream output() {
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
      }

      @Override
      public void write(byte[] frame, int start, int length) {
        if (length > 0) {
          append(frame, start, start + length);
        }
      }
    };
  }

  /// The bytes of all frames, in order.
  public InputStream input() {
    return new InputStream() {
      private final SpillFile.Cursor cursor = file.cursor(new SpillFile.Buffer());
      private int heldRead;
      private byte[] frame = new byte[0];
      private int at;
      private int end;

      @Override
      public int read() {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] into, int start, int most) {
        if (at == end && most > 0 && !advance()) {
          return -1;
        }
        int length = Math.min(most, end - at);
        System.arraycopy(frame, at, into, start, length);
        at += length;
        return length;
      }

      private boolean advance() {
        if (heldRead < held.size()) {
          frame = held.get(heldRead++);
          end = frame.length;
        } else if (nextOnDisk()) {
          frame = cursor.bytes();
          end = cursor.length();
        } else {
          return false;
        }
        at = 0;
        return true;
      }

      private boolean nextOnDisk() {
        try (cursor) {
          return cursor.next();
        } finally {
          Reference.reachabilityFence(Store.this);
        }
      }
    };
  }

  /// Its bytes as little-endian longs.
  public LongStream longs() {
    var in = new DataInputStream(new BufferedInputStream(input()));
    return LongStream.range(0, bytes() / Long.BYTES)
        .map(_ -> Long.reverseBytes(Uncheck.getAsLong(in::readLong)));
  }
}
