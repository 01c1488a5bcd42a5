package dev.bitsieve.job;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// A scratch file of checksummed frames. It is open only during a call, so thousands of them stay
/// within any limit on open files.
public final class SpillFile {
  /// Bytes that a frame leaves free at its start, for its length and checksum.
  public static final int HEADER = 8;

  /// Bytes past a frame's end that a reader may load, to work a word at a time.
  public static final int PADDING = 16;

  private static final int IO_BYTES = 1 << 18; // bounds the JDK's hidden direct buffer

  private final ScratchSpace space;
  private @Nullable Path file;
  private long size;

  /// Receives a frame, whose content runs from [#HEADER] to `end`.
  public interface FrameSink {
    void accept(byte[] frame, int end);
  }

  /// One thread's buffer for reading frames.
  public static final class Buffer {
    private byte[] bytes = new byte[HEADER + PADDING];
  }

  public SpillFile(ScratchSpace space) {
    this.space = space;
  }

  /// Adds a frame whose content runs from [#HEADER] to `end`. Safe from several threads.
  public synchronized void append(byte[] frame, int end) {
    ByteBuffer.wrap(frame).putInt(end).putInt(checksum(frame, end, size));
    try {
      if (file == null) {
        file = space.newFile();
      }
      space.claim(end);
      size += end;
      try (var channel = FileChannel.open(file, CREATE, APPEND)) {
        for (int at = 0; at < end; ) {
          at += channel.write(ByteBuffer.wrap(frame, at, Math.min(end - at, IO_BYTES)));
        }
      }
    } catch (IOException e) {
      throw space.failure(e);
    }
  }

  /// Passes every frame to `sink`, in order, each checked first.
  public synchronized void read(Buffer buffer, FrameSink sink) {
    if (file == null) {
      return;
    }
    try (var channel = FileChannel.open(file, READ)) {
      for (long position = 0; position < size; ) {
        readFully(channel, buffer.bytes, 0, HEADER);
        var header = ByteBuffer.wrap(buffer.bytes);
        int end = header.getInt();
        int expected = header.getInt();
        if (end < HEADER || end > size - position) {
          throw damaged();
        }
        if (buffer.bytes.length < end + PADDING) {
          buffer.bytes = new byte[end + PADDING];
        }
        readFully(channel, buffer.bytes, HEADER, end);
        if (checksum(buffer.bytes, end, position) != expected) {
          throw damaged();
        }
        sink.accept(buffer.bytes, end);
        position += end;
      }
    } catch (IOException e) {
      throw space.failure(e);
    }
  }

  /// Frees its disk space.
  public synchronized void delete() {
    try {
      if (file != null) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw space.failure(e);
    }
    space.release(size);
    file = null;
    size = 0;
  }

  private void readFully(FileChannel channel, byte[] bytes, int from, int to) throws IOException {
    for (int at = from; at < to; ) {
      int read = channel.read(ByteBuffer.wrap(bytes, at, Math.min(to - at, IO_BYTES)));
      if (read < 0) {
        throw damaged();
      }
      at += read;
    }
  }

  /// The position takes part, so that a whole frame in the wrong place is caught too.
  private static int checksum(byte[] frame, int end, long position) {
    var crc = new CRC32C();
    crc.update(frame, HEADER, end - HEADER);
    return (int) crc.getValue() ^ Long.hashCode(position);
  }

  private BitsieveException damaged() {
    return new BitsieveException(
        "The scratch file "
            + file
            + " is damaged. Run again, or name another disk with --scratch.");
  }
}
