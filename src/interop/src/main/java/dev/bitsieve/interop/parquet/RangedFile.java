package dev.bitsieve.interop.parquet;

import dev.hardwood.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/// A file that is read into the heap. The library would map it, and its pages would then count
/// towards the process's memory, unseen by any budget.
final class RangedFile implements InputFile {
  private static final int STEP = 1 << 18; // bounds the JDK's hidden native buffer

  private final Path path;
  private final RandomAccessFile file;

  RangedFile(Path path, RandomAccessFile file) {
    this.path = path;
    this.file = file;
  }

  @Override
  public void open() {}

  @Override
  public synchronized ByteBuffer readRange(long offset, int length) throws IOException {
    if (offset < 0 || length < 0 || offset > file.length() - length) {
      throw new EOFException();
    }
    var bytes = new byte[length];
    file.seek(offset);
    for (int at = 0; at < length; at += Math.min(STEP, length - at)) {
      file.readFully(bytes, at, Math.min(STEP, length - at));
    }
    return ByteBuffer.wrap(bytes);
  }

  @Override
  public long length() throws IOException {
    return file.length();
  }

  @Override
  public String name() {
    return path.toString();
  }

  /// That is left to the owner of the open file.
  @Override
  public void close() {}
}
