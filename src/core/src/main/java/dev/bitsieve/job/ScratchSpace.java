package dev.bitsieve.job;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The disk that one job may spill to: where, how much, and how much is in use. It makes its folder
/// only when the first byte is spilled.
public final class ScratchSpace implements AutoCloseable {
  private static final double SHARE_OF_FREE_SPACE = 0.9;

  private final Path parent;
  private final long limit;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong peak = new AtomicLong();
  private final AtomicLong written = new AtomicLong();
  private volatile long allowed = Long.MAX_VALUE;
  private @Nullable Scratch scratch;

  /// More was to be spilled than is allowed.
  public static final class Full extends BitsieveException {
    Full(String message) {
      super(message);
    }
  }

  /// Uses at most `limit` bytes in `parent`, and never more than most of its free space.
  public ScratchSpace(Path parent, long limit) {
    this.parent = parent;
    this.limit = limit;
  }

  /// The bytes that may be spilled from now on, if `reserved` bytes of the disk are to stay free.
  public long available(long reserved) {
    try {
      long free = Files.getFileStore(parent).getUsableSpace();
      return Math.max(
          0, Math.min(limit - used.get(), (long) (SHARE_OF_FREE_SPACE * free) - reserved));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public boolean isWritable() {
    return Files.isWritable(parent);
  }

  /// Whether writing `file` takes from the same free space.
  public boolean sharesDiskWith(Path file) {
    try {
      var existing = Files.exists(file) ? file : requireNonNull(file.toAbsolutePath().getParent());
      return Files.getFileStore(existing).equals(Files.getFileStore(parent));
    } catch (IOException _) {
      return false; // Whichever of the two is unusable is reported when it is written.
    }
  }

  public long bytesWritten() {
    return written.get();
  }

  public long peakBytes() {
    return peak.get();
  }

  /// The error for a job that needs `need`, such as "2 GB", and has only `available` bytes.
  public Full full(String need, long available) {
    return new Full(
        "This job needs %s of scratch space, but only %s may be used in %s."
                .formatted(need, Quantities.bytes(available), parent)
            + " Name a larger disk with %s, or raise %s."
                .formatted(
                    Caller.terms("--scratch", "scratch(folder)"),
                    Caller.terms("--scratch-limit", "scratchLimit(size)")));
  }

  // The rest is for spill files.

  public synchronized Path newFile() throws IOException {
    if (scratch == null) {
      scratch = Scratch.createIn(parent);
      allowed = available(0);
    }
    return scratch.newFile();
  }

  public void claim(long bytes) {
    long total = used.addAndGet(bytes);
    if (total > allowed) {
      used.addAndGet(-bytes);
      throw full("more than " + Quantities.bytes(allowed), allowed);
    }
    written.addAndGet(bytes);
    peak.accumulateAndGet(total, Math::max);
  }

  public void release(long bytes) {
    used.addAndGet(-bytes);
  }

  public BitsieveException failure(IOException cause) {
    return new BitsieveException(
        "Cannot use the scratch folder %s: %s. This job needs more than %s there."
                .formatted(parent, BitsieveException.reason(cause), Quantities.bytes(peak.get()))
            + " Name another folder with "
            + Caller.terms("--scratch", "scratch(folder)")
            + ".",
        cause);
  }

  @Override
  public synchronized void close() {
    try {
      if (scratch != null) {
        scratch.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
