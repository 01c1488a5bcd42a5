package dev.bitsieve.support;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.ScratchSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// A scratch file of checksummed frames. It is open only during a call, so thousands of them stay
/// within any limit on open files.
public final class SpillFile {
  private static final int HEADER = 8; // a frame's length and checksum

  /// Bytes past a frame's end that a reader may load, to work a word at a time.
  public static final int PADDING = 16;

  /// A frame large enough to spread the cost of opening the file, and for the collector never to
  /// copy it.
  public static final int FRAME_BYTES = 1 << 15;

  private static final int IO_BYTES = 1 << 18; // bounds the JDK's hidden direct buffer

  private final ScratchSpace space;
  private @Nullable Path file;
  private long size;

  /// Receives a frame, which lies from `from` to `to`.
  public interface FrameSink {
    void accept(byte[] bytes, int from, int to);
  }

  /// One thread's buffer for reading frames.
  public static final class Buffer {
    private byte[] bytes = new byte[HEADER + PADDING];
  }

  public SpillFile(ScratchSpace space) {
    this.space = space;
  }

  /// Adds the frame that lies from `from` to `to`. Safe from several threads.
  public synchronized void append(byte[] bytes, int from, int to) {
    var header =
        ByteBuffer.allocate(HEADER)
            .putInt(to - from)
            .putInt(checksum(bytes, from, to, size))
            .flip();
    try {
      if (file == null) {
        file = space.newFile();
      }
      space.claim(HEADER + to - from);
      size += HEADER + to - from;
      try (var channel = FileChannel.open(file, CREATE, APPEND)) {
        for (int at = from; at < to || header.hasRemaining(); ) {
          var content = ByteBuffer.wrap(bytes, at, Math.min(to - at, IO_BYTES));
          channel.write(new ByteBuffer[] {header, content});
          at = content.position();
        }
      }
    } catch (IOException e) {
      throw space.failure(e);
    }
  }

  /// Passes every frame to `sink`, in order, each checked first.
  public void read(Buffer buffer, FrameSink sink) {
    try (var cursor = cursor(buffer)) {
      while (cursor.next()) {
        sink.accept(cursor.bytes(), 0, cursor.length());
      }
    }
  }

  /// A place before the first of the frames that it has now.
  public synchronized Cursor cursor(Buffer buffer) {
    return new Cursor(buffer, file, size);
  }

  /// Reads the frames in order, each checked first.
  public final class Cursor implements AutoCloseable {
    private final Buffer buffer;
    private final @Nullable Path path;
    private final long end;
    private @Nullable FileChannel channel;
    private long position;
    private int length;
    private long header;

    private Cursor(Buffer buffer, @Nullable Path path, long end) {
      this.buffer = buffer;
      this.path = path;
      this.end = end;
    }

    /// Moves to the next frame, if there is one.
    public boolean next() {
      if (path == null || position == end) {
        return false;
      }
      try {
        channel = channel == null ? FileChannel.open(path, READ) : channel;
        readFrame(channel);
        return true;
      } catch (IOException e) {
        throw space.failure(e);
      }
    }

    private void readFrame(FileChannel from) throws IOException {
      if (position == 0) {
        readFully(from, 0, buffer.bytes, HEADER);
        header = ByteBuffer.wrap(buffer.bytes).getLong();
      }
      length = (int) (header >> 32);
      long after = end - position - HEADER - length;
      if (length < 0 || after < 0) {
        throw damaged();
      }
      if (buffer.bytes.length < length + PADDING) {
        buffer.bytes = new byte[length + length / 32 + PADDING];
      }
      // The next header comes along, in the padding, which halves the system calls.
      readFully(from, position + HEADER, buffer.bytes, after > 0 ? length + HEADER : length);
      if (checksum(buffer.bytes, 0, length, position) != (int) header) {
        throw damaged();
      }
      header = ByteBuffer.wrap(buffer.bytes).getLong(length);
      position += HEADER + length;
    }

    /// The frame lies at the start of this array, which is reused.
    public byte[] bytes() {
      return buffer.bytes;
    }

    public int length() {
      return length;
    }

    /// Lets go of the file. The next frame opens it again.
    @Override
    public void close() {
      IOUtils.closeQuietly(channel);
      channel = null;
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

  private void readFully(FileChannel channel, long position, byte[] bytes, int to)
      throws IOException {
    for (int at = 0; at < to; ) {
      int read =
          channel.read(ByteBuffer.wrap(bytes, at, Math.min(to - at, IO_BYTES)), position + at);
      if (read < 0) {
        throw damaged();
      }
      at += read;
    }
  }

  /// The position takes part, so that a whole frame in the wrong place is caught too.
  private static int checksum(byte[] bytes, int from, int to, long position) {
    var crc = new CRC32C();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue() ^ Long.hashCode(position);
  }

  private BitsieveException damaged() {
    return new BitsieveException(
        "The scratch file "
            + file
            + " is damaged. Run again, or name another disk with "
            + Caller.terms("--scratch", "scratch(folder)")
            + ".");
  }
}
