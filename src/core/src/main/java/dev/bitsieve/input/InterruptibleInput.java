package dev.bitsieve.input;

import dev.bitsieve.job.JobStoppedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// A pipe that can be given up on. A thread blocked opening or reading one ignores interrupts, so a
/// helper thread does the blocking.
final class InterruptibleInput extends InputStream {
  private final ExecutorService helper =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  private final Callable<InputStream> opener;
  private volatile @Nullable InputStream in;

  InterruptibleInput(Callable<InputStream> opener) {
    this.opener = opener;
  }

  @Override
  public int read() throws IOException {
    var one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    var reading =
        helper.submit(
            () -> {
              if (in == null) {
                in = opener.call();
              }
              return in.readNBytes(bytes, offset, length);
            });
    try {
      int read = reading.get();
      return read == 0 && length > 0 ? -1 : read;
    } catch (InterruptedException _) {
      throw new JobStoppedException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    }
  }

  @Override
  public void close() {
    if (!helper.isShutdown()) {
      // Queued behind a stalled read, since closing can block just as long.
      helper.execute(() -> IOUtils.closeQuietly(in));
      helper.shutdown();
    }
  }
}
