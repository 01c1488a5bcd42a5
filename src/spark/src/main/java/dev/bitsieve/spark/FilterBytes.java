package dev.bitsieve.spark;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/// A filter in its saved format, which is how it travels between tasks.
final class FilterBytes {
  private static final long MAX_BITS = 8L * 2_000_000_000;

  private FilterBytes() {}

  static byte[] of(BloomFilter filter) {
    if (filter.bits() > MAX_BITS) {
      throw new BitsieveException(
          "Spark can pass around a filter of up to 2 GB, but this one has "
              + Quantities.bytes(filter.bits() / 8)
              + ". Build several.");
    }
    var bytes = new ByteArrayOutputStream();
    Uncheck.run(() -> filter.writeTo(bytes));
    return bytes.toByteArray();
  }

  /// No bytes stand for no filter yet.
  static byte[] union(byte[] a, byte[] b) {
    return a.length == 0 ? b : b.length == 0 ? a : of(toFilter(a).union(toFilter(b)));
  }

  /// Writes a new file on any of Hadoop's systems, which takes its name only when it is whole.
  static void save(BloomFilter filter, Path file, Configuration hadoop) {
    var draft = new Path(file.getParent(), "." + UUID.randomUUID());
    try {
      var system = file.getFileSystem(hadoop);
      try {
        try (var out = system.create(draft, false)) {
          filter.writeTo(out);
        }
        if (system.exists(file) || !system.rename(draft, file)) {
          throw new IOException("it exists, or cannot be named");
        }
      } finally {
        system.delete(draft, false);
      }
    } catch (IOException e) {
      throw BitsieveException.cannot("write " + file, e);
    }
  }

  static BloomFilter toFilter(byte[] bytes) {
    try (var scratch = Scratch.createIn(Task.scratchFolder())) {
      return BloomFilter.load(Files.write(scratch.newFile(), bytes));
    } catch (IOException e) {
      throw BitsieveException.cannot("use the scratch folder", e);
    }
  }
}
