package dev.bitsieve.input.source;

import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/// A file as it was at one moment. A log that has since gained lines still holds it.
///
/// @param identity the file system's own key, which a rotation changes
/// @param ends a checksum of the first and last bytes, or [#OPEN_ENDED]
record Snapshot(Path file, @Nullable Object identity, long size, FileTime changed, long ends) {
  /// For a file that stops within a line, which more bytes would change.
  private static final long OPEN_ENDED = -1;

  private static final int END_BYTES = 512;

  static Snapshot of(Path file) {
    try {
      var now = Files.readAttributes(file, BasicFileAttributes.class);
      return new Snapshot(
          file, now.fileKey(), now.size(), now.lastModifiedTime(), ends(file, now.size()));
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + file, e);
    }
  }

  private static long ends(Path file, long size) throws IOException {
    var first = ByteBuffer.allocate((int) Math.min(size, END_BYTES));
    var last = ByteBuffer.allocate(first.capacity());
    try (var channel = FileChannel.open(file)) {
      if (size == 0
          || channel.read(first, 0) < 0
          || channel.read(last, size - last.capacity()) < 0) {
        return OPEN_ENDED;
      }
    }
    var checksum = new CRC32C();
    checksum.update(first.array());
    checksum.update(last.array());
    return last.get(last.capacity() - 1) == '\n' ? checksum.getValue() : OPEN_ENDED;
  }

  /// The bytes that it had then. The files of `/proc` claim to have none.
  BoundedInputStream open() throws IOException {
    requireIntact();
    return BoundedInputStream.builder()
        .setInputStream(Files.newInputStream(file))
        .setMaxCount(size == 0 ? -1 : size)
        .get();
  }

  void requireIntact() {
    if (!isIntact()) {
      throw new BitsieveException(
          file
              + " was cut, replaced or rewritten while it was being read, so the result would be wrong. Work on a copy that nothing writes to.");
    }
  }

  private boolean isIntact() {
    try {
      var now = Files.readAttributes(file, BasicFileAttributes.class);
      return Objects.equals(identity, now.fileKey())
          && (now.size() == size
              ? size == 0 || now.lastModifiedTime().equals(changed)
              : now.size() > size && ends != OPEN_ENDED && ends == ends(file, size));
    } catch (IOException _) {
      return false;
    }
  }
}
