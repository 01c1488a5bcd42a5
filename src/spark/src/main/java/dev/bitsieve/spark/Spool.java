package dev.bitsieve.spark;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Scratch;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import scala.Tuple2;

/// Keyed blocks on the executor's disk. The core pushes its output and Spark pulls its input; a
/// file between them joins the two with no second thread, and with no bound on a task's output.
final class Spool {
  private final DataOutputStream out;
  private final Path file;
  private long blocks;

  private Spool(Path file) throws IOException {
    this.file = file;
    out = Task.owned(new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file))));
  }

  /// Runs `producer`, and returns the blocks that it added.
  static Iterator<Tuple2<Integer, byte[]>> of(Consumer<Spool> producer) throws IOException {
    var spool = new Spool(Task.owned(Scratch.createIn(Task.scratchFolder())).newFile());
    producer.accept(spool);
    spool.out.close();
    var in =
        Task.owned(new DataInputStream(new BufferedInputStream(Files.newInputStream(spool.file))));
    return Stream.generate(() -> read(in)).limit(spool.blocks).iterator();
  }

  void add(int key, byte[] block) {
    try {
      out.writeInt(key);
      out.writeInt(block.length);
      out.write(block);
      blocks++;
    } catch (IOException e) {
      throw BitsieveException.cannot("write to the executor's scratch folder", e);
    }
  }

  /// Takes text, and adds it in blocks of whole lines, each without its last LF.
  OutputStream textBlocks() {
    return new OutputStream() {
      private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

      @Override
      public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) {
        boolean endsLine = length > 0 && bytes[start + length - 1] == '\n';
        pending.write(bytes, start, endsLine ? length - 1 : length);
        if (endsLine) {
          add(0, pending.toByteArray());
          pending.reset();
        }
      }
    };
  }

  private static Tuple2<Integer, byte[]> read(DataInputStream in) {
    try {
      int key = in.readInt();
      var block = new byte[in.readInt()];
      in.readFully(block);
      return new Tuple2<>(key, block);
    } catch (IOException e) {
      throw BitsieveException.cannot("read the executor's scratch folder", e);
    }
  }
}
