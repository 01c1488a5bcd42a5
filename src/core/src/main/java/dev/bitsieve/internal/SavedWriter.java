package dev.bitsieve.internal;

import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.support.Pieces;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/// Writes the format of docs/file-formats.md.
public final class SavedWriter {
  static final long MAGIC = 0x0A45564549534289L; // 0x89, "BSIEVE", LF
  static final int VERSION = 2;
  static final int BLOCK_WORDS = 1 << 16;
  static final int DENSE = -1;

  private final OutputStream out;
  private final CRC32C checksum = new CRC32C();
  private final byte[] bytes = new byte[8 * BLOCK_WORDS + 8];

  private SavedWriter(OutputStream out) {
    this.out = out;
  }

  /// Saves atomically what `content` writes, which starts with its [#kind].
  public static void save(Path file, Consumer<SavedWriter> content) {
    OutputFile.of(file, FileFormat.SAVED).write(out -> save(out, content));
  }

  public static void save(OutputStream unbuffered, Consumer<SavedWriter> content)
      throws IOException {
    var writer = new SavedWriter(new BufferedOutputStream(unbuffered));
    writer.number(MAGIC).number(VERSION);
    content.accept(writer);
    writer.number(writer.checksum.getValue()).out.flush();
  }

  public SavedWriter kind(SavedKind kind) {
    return number(kind.code);
  }

  public SavedWriter number(long value) {
    Bytes.putLong(bytes, 0, value);
    write(bytes, Long.BYTES);
    return this;
  }

  public void bytes(byte[] value) {
    number(value.length).write(value, value.length);
  }

  public void words(long[] words) {
    words(MemorySegment.ofArray(words));
  }

  /// Writes each block whole, or as the places where its bits change if those are few.
  public void words(MemorySegment words) {
    var block = new long[BLOCK_WORDS];
    new Pieces(words.byteSize() / 8, BLOCK_WORDS)
        .forEach((from, length) -> {
          MemorySegment.copy(words, ValueLayout.JAVA_LONG, 8 * from, block, 0, length);
          int changes = listChanges(block, length);
          Bytes.putInt(bytes, 0, changes);
          if (changes == DENSE) {
            ByteBuffer.wrap(bytes, 4, 8 * length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .put(block, 0, length);
          }
          write(bytes, 4 + (changes == DENSE ? 8 * length : 4 * changes));
        });
  }

  private int listChanges(long[] block, int length) {
    int changes = 0;
    for (int i = 0; i < length && changes < 2 * length; i++) {
      changes += Long.bitCount(changesIn(block, i));
    }
    if (changes >= 2 * length) {
      return DENSE;
    }
    for (int i = 0, at = 4; i < length; i++) {
      for (long left = changesIn(block, i); left != 0; left &= left - 1, at += 4) {
        Bytes.putInt(bytes, at, 64 * i + Long.numberOfTrailingZeros(left));
      }
    }
    return changes;
  }

  private static long changesIn(long[] block, int i) {
    return block[i] ^ ((block[i] << 1) | (i == 0 ? 0 : block[i - 1] >>> 63));
  }

  private void write(byte[] content, int length) {
    checksum.update(content, 0, length);
    try {
      out.write(content, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
