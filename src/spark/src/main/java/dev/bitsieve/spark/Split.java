package dev.bitsieve.spark;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/// One task's part of a file: the lines that start from byte `from` up to byte `to`.
record Split(SparkInput input, String file, long from, long to, long fileLength)
    implements Serializable {

  Lines lines(Configuration hadoop) {
    var in = open(hadoop, true);
    var lines = from == 0 ? Lines.of(in, file) : Lines.ofFragment(in, file + " after byte " + from);
    lines = input.isRaw() ? lines.raw() : lines;
    return input.column() == null ? lines : lines.column(input.column());
  }

  Integers integers(Configuration hadoop) {
    return Integers.isBinary(file)
        ? Integers.of(open(hadoop, false), file)
        : Integers.of(lines(hadoop));
  }

  private InputStream open(Configuration hadoop, boolean atLineEnds) {
    try {
      var path = new Path(file);
      var in = path.getFileSystem(hadoop).open(path);
      long start = atLineEnds ? lineStartFrom(in, from) : from;
      long end = atLineEnds ? lineStartFrom(in, to) : to;
      if (start < end) {
        in.seek(start);
      }
      return BoundedInputStream.builder().setInputStream(in).setMaxCount(end - start).get();
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + file, e);
    }
  }

  /// Cutting a CRLF in two only leaves an empty line, which is no key.
  private long lineStartFrom(FSDataInputStream in, long position) throws IOException {
    if (position == 0 || position == fileLength) {
      return position;
    }
    in.seek(position - 1);
    var buffered = new BufferedInputStream(in);
    long next = position;
    for (int b; (b = buffered.read()) >= 0 && b != '\n' && (b != '\r' || input.isRaw()); ) {
      next++;
    }
    return Math.min(next, fileLength);
  }
}
