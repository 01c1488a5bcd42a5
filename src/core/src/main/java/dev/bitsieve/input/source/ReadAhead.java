package dev.bitsieve.input.source;

import dev.bitsieve.job.JobStoppedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/// Reads a pipe on a thread of its own. One that is blocked opening or reading a pipe ignores
/// interrupts, so a job's threads wait on a queue instead, which also tells when the pipe is slow.
final class ReadAhead {
  private static final int CHUNK_BYTES = 1 << 16;
  private static final int CHUNKS = 8;
  private static final long STALL_MILLIS = 20;
  private static final ByteBuffer END = ByteBuffer.allocate(0);

  private final BlockingQueue<ByteBuffer> full = new LinkedBlockingQueue<>();
  private final BlockingQueue<ByteBuffer> empty = new LinkedBlockingQueue<>();
  private final Thread reader;
  private volatile @Nullable Throwable failure;
  private @Nullable ByteBuffer current;
  private boolean started;
  private boolean ended;

  ReadAhead(IOSupplier<InputStream> opener) {
    reader = Thread.ofPlatform().daemon().name("bitsieve-pipe").unstarted(() -> pump(opener));
  }

  private void pump(IOSupplier<InputStream> opener) {
    try (var in = opener.get()) {
      for (int made = 0; ; made = Math.min(CHUNKS, made + 1)) {
        var chunk = made < CHUNKS ? ByteBuffer.allocate(CHUNK_BYTES) : empty.take();
        int read = in.read(chunk.array());
        if (read < 0) {
          break;
        }
        full.add(chunk.clear().limit(read));
      }
    } catch (Throwable e) {
      failure = e;
    } finally {
      full.add(END);
    }
  }

  /// As `InputStream.read`.
  int read(byte[] bytes, int offset, int length) throws IOException {
    var chunk = await(Long.MAX_VALUE);
    if (chunk == null) {
      if (failure != null) {
        throw failure instanceof IOException cause ? cause : new IOException(failure);
      }
      return -1;
    }
    int read = Math.min(length, chunk.remaining());
    chunk.get(bytes, offset, read);
    return read;
  }

  boolean isStalled() {
    return await(STALL_MILLIS) == null && !ended;
  }

  /// A chunk with bytes left, or none at the end or after waiting so long.
  private @Nullable ByteBuffer await(long millis) {
    if (!started) {
      started = true;
      reader.start();
    }
    try {
      while (!ended && (current == null || !current.hasRemaining())) {
        if (current != null) {
          empty.add(current);
          current = null;
        }
        current = full.poll(millis, TimeUnit.MILLISECONDS);
        if (current == null) {
          return null;
        }
        ended = current.capacity() == 0;
      }
      return ended ? null : current;
    } catch (InterruptedException _) {
      throw new JobStoppedException();
    }
  }

  /// The pipe is closed once the read that is under way returns.
  void close() {
    reader.interrupt();
  }
}
