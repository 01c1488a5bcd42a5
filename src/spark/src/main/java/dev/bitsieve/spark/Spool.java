package dev.bitsieve.spark;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.SpillFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import scala.Tuple2;

/// Keyed blocks on the executor's disk. The core pushes its output and Spark pulls its input; a
/// file between them joins the two with no second thread, and with no bound on a task's output.
final class Spool {
  private static final int FRAME_BYTES = 1 << 18;
  private static final int HEADER = Long.BYTES + Integer.BYTES;

  private final SpillFile file =
      new SpillFile(Task.owned(new ScratchSpace(Task.scratchFolder(), Long.MAX_VALUE)));
  private final ByteArrayOutputStream frame = new ByteArrayOutputStream();
  private long bytes;

  void add(long key, byte[] block) {
    add(key, block, 0, block.length);
  }

  void add(long key, byte[] block, int start, int length) {
    frame.writeBytes(ByteBuffer.allocate(HEADER).putLong(key).putInt(length).array());
    frame.write(block, start, length);
    bytes += length;
    if (frame.size() >= FRAME_BYTES) {
      flush();
    }
  }

  private void flush() {
    if (frame.size() > 0) {
      file.append(frame.toByteArray(), 0, frame.size());
      frame.reset();
    }
  }

  /// A stream of which each write is a block.
  OutputStream output() {
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        add(0, new byte[] {(byte) oneByte});
      }

      @Override
      public void write(byte[] block, int start, int length) {
        add(0, block, start, length);
      }
    };
  }

  /// The blocks so far, in order.
  Iterator<Tuple2<Long, byte[]>> keyed() {
    flush();
    var cursor = Task.owned(file.cursor(new SpillFile.Buffer()));
    return new Iterator<>() {
      private ByteBuffer left = ByteBuffer.allocate(0);

      @Override
      public boolean hasNext() {
        if (!left.hasRemaining() && cursor.next()) {
          left = ByteBuffer.wrap(cursor.bytes(), 0, cursor.length());
        }
        return left.hasRemaining();
      }

      @Override
      public Tuple2<Long, byte[]> next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        long key = left.getLong();
        var block = new byte[left.getInt()];
        left.get(block);
        return new Tuple2<>(key, block);
      }
    };
  }

  InputStream input() {
    return joined(keyed());
  }

  /// Its text, in which only LF ends a line. It can be read again.
  Lines lines() {
    return Lines.ofOwn("a shuffled partition", bytes, this::input);
  }

  /// The bytes of `blocks`, one after another.
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer
  static InputStream joined(Iterator<Tuple2<Long, byte[]>> blocks) {
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return blocks.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(blocks.next()._2());
          }
        }) {
      @Override
      public void close() {} // which would otherwise fetch every block that is left
    };
  }
}
