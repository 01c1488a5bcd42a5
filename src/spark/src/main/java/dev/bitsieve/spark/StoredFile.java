package dev.bitsieve.spark;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/// A file on one of Hadoop's file systems, as the driver found it.
record StoredFile(String name, long length, long modified) implements Serializable {
  private static final int START_BYTES = 8000;

  /// Formats that are the same outside Hadoop, and are known by their bytes as they are locally.
  private static final String COMMON_COMPRESSION = "(?is).*\\.(gz|bz2|zstd?|xz)";

  private static final String ARCHIVE = "(?is).*\\.(zip|tar|t[gx]z|tbz2|tzst)(\\.\\w+)?";

  static StoredFile of(FileStatus status) {
    return new StoredFile(
        status.getPath().toString(), status.getLen(), status.getModificationTime());
  }

  Path path() {
    return new Path(name);
  }

  /// A file that has only grown is read as far as it went.
  FSDataInputStream open(Configuration hadoop) throws IOException {
    if (now(hadoop).length < length) {
      throw new BitsieveException(
          name + " has shrunk since the job began. Work on a copy that nothing writes to.");
    }
    return path().getFileSystem(hadoop).open(path());
  }

  void requireUnchanged(Configuration hadoop) {
    if (!equals(now(hadoop))) {
      throw BitsieveException.changedBetweenPasses(name);
    }
  }

  private StoredFile now(Configuration hadoop) {
    try {
      return of(path().getFileSystem(hadoop).getFileStatus(path()));
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + name, e);
    }
  }

  boolean isPlainText(Configuration hadoop) throws IOException {
    byte[] start = start(hadoop);
    return codec(start, hadoop).isEmpty() && Lines.canBeDivided(start);
  }

  private byte[] start(Configuration hadoop) throws IOException {
    try (var in = open(hadoop)) {
      return in.readNBytes(START_BYTES);
    }
  }

  /// Hadoop's snappy and lz4 are not those tools' frames. They start with a block's length, whose
  /// high byte is 0.
  private Optional<CompressionCodec> codec(byte[] start, Configuration hadoop) {
    boolean isFramed = name.matches("(?s).*\\.(snappy|lz4)") && start.length > 0 && start[0] != 0;
    return isFramed || name.matches(COMMON_COMPRESSION)
        ? Optional.empty()
        : Optional.ofNullable(new CompressionCodecFactory(hadoop).getCodec(path()));
  }

  /// All of it, within a task. What is not a stream of text may need seeking, as Parquet does, so
  /// it is read from the executor's own disk.
  Lines lines(Configuration hadoop) {
    try {
      byte[] start = start(hadoop);
      var codec = codec(start, hadoop);
      if (codec.isPresent()) {
        return Lines.of(Task.owned(codec.get().createInputStream(open(hadoop))), name);
      }
      if (Lines.canBeDivided(start) || name.matches(COMMON_COMPRESSION)) {
        var in = Task.owned(open(hadoop));
        return Lines.of(
            BoundedInputStream.builder().setInputStream(in).setMaxCount(length).get(), name);
      }
      var uri = path().toUri();
      return Lines.of(
          "file".equals(uri.getScheme()) ? java.nio.file.Path.of(uri.getPath()) : copy(hadoop));
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + name, e);
    }
  }

  private java.nio.file.Path copy(Configuration hadoop) throws IOException {
    var copy = Files.createDirectory(Task.newScratchFile()).resolve(path().getName());
    try (var in = open(hadoop)) {
      Files.copy(in, copy);
    }
    return copy;
  }

  /// Whether `input` takes its whole records as keys. The driver may ask. Its name tells, unless it
  /// is an archive, so no other file is opened.
  boolean isWholeRecords(SparkInput input, Configuration hadoop) {
    try (var in = name.matches(ARCHIVE) ? open(hadoop) : InputStream.nullInputStream()) {
      return input.select(Lines.of(in, name)).isWholeRecords();
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + name, e);
    }
  }
}
