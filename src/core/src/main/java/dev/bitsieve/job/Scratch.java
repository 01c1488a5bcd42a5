package dev.bitsieve.job;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/// A folder of temporary files, private to its user and deleted on close.
///
/// A live run holds a lock on a file in it. The system drops that lock even after `kill -9`, which
/// is how a later run tells a dead run's folder from a live one's, and reclaims it.
public final class Scratch implements Closeable {
  private static final String PREFIX = ".bitsieve-scratch-";
  private static final String LOCK = "lock";

  // Closing any channel to a file drops this process's locks on it, so ours are never probed.
  // The name tells them, from the moment they exist. A process id alone recurs in a container.
  private static final String OURS =
      PREFIX
          + ProcessHandle.current().pid()
          + "-"
          + ProcessHandle.current().info().startInstant().orElseGet(Instant::now).toEpochMilli()
          + "-";

  private final Path folder;
  private final FileChannel lock;
  private final AtomicLong files = new AtomicLong();

  private Scratch(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /// The system's temporary folder, unless that is held in RAM and so would break a memory budget.
  public static Path defaultParent() {
    var home = Path.of(System.getProperty("user.home"));
    return Stream.of(Path.of(System.getProperty("java.io.tmpdir")), Path.of("/var/tmp"))
        .filter(Scratch::isWritableDisk)
        .findFirst()
        .orElse(home);
  }

  private static boolean isWritableDisk(Path folder) {
    try {
      return Files.isWritable(folder)
          && !Set.of("tmpfs", "ramfs").contains(Files.getFileStore(folder).type());
    } catch (IOException _) {
      return false;
    }
  }

  /// Makes a new folder in `parent`, and deletes those that dead runs left there.
  public static Scratch createIn(Path parent) throws IOException {
    var folder = Files.createTempDirectory(parent.toRealPath(), OURS);
    // The lock gets its name only once it is held, so no other run can take this one for dead.
    var pending = folder.resolve("pending");
    var scratch = new Scratch(folder, FileChannel.open(pending, CREATE_NEW, WRITE));
    try {
      scratch.lock.lock();
      Files.move(pending, folder.resolve(LOCK));
    } catch (IOException _) {
      // On a file system without locks the folder is still usable, but never reclaimed.
    }
    scratch.reclaimSiblings();
    return scratch;
  }

  private void reclaimSiblings() {
    try (var siblings =
        Files.newDirectoryStream(requireNonNull(folder.getParent()), PREFIX + "*")) {
      for (var sibling : siblings) {
        if (!sibling.getFileName().toString().startsWith(OURS)) {
          reclaimIfDead(sibling);
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // A folder that can be written but not listed has nothing that we could find.
    }
  }

  private void reclaimIfDead(Path other) {
    try {
      if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(other).equals(Files.getOwner(folder))) {
        try (var channel = FileChannel.open(other.resolve(LOCK), WRITE)) {
          if (channel.tryLock() != null) {
            FileUtils.deleteQuietly(other.toFile());
          }
        }
      }
    } catch (IOException | OverlappingFileLockException _) {
      // It is just starting, or another run or thread is reclaiming it.
    }
  }

  /// A name in this folder that no file has had.
  public Path newFile() {
    return folder.resolve(Long.toString(files.incrementAndGet()));
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteQuietly(folder.toFile());
    lock.close();
  }
}
