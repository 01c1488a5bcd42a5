package dev.bitsieve.spark;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.FileFormat;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/// One task's part of a file: the lines that start from byte `from` up to byte `to`.
record Split(SparkInput input, boolean ofIntegers, StoredFile file, long from, long to)
    implements Serializable {
  /// The splits of an input, in order. Only those of integers may cut a `.u32` file.
  static List<Split> of(SparkInput input, boolean ofIntegers, long bytes, Configuration hadoop) {
    try {
      var splits = new ArrayList<Split>();
      for (var status : Listing.of(input.path(), hadoop)) {
        var file = StoredFile.of(status);
        boolean divides =
            file.length() > bytes
                && ((ofIntegers && holdsValues(file)) || hasSeparateLines(input, file, hadoop));
        long step = divides ? Integer.BYTES * Math.ceilDiv(bytes, Integer.BYTES) : file.length();
        for (long from = 0; from < file.length(); from += step) {
          splits.add(
              new Split(input, ofIntegers, file, from, Math.min(file.length(), from + step)));
        }
      }
      return splits;
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + input, e);
    }
  }

  private static boolean holdsValues(StoredFile file) {
    return file.name().toLowerCase(Locale.ROOT).endsWith(".u32");
  }

  /// Whether each line can be read with no knowledge of those above it.
  private static boolean hasSeparateLines(SparkInput input, StoredFile file, Configuration hadoop)
      throws IOException {
    var selection = input.selection();
    var named = FileFormat.named(Path.of(file.path().getName()));
    return selection.skip() == null
        && (selection.column() == null || named.equals(Optional.of(FileFormat.JSON_LINES)))
        && file.isPlainText(hadoop)
        && !file.isWholeRecords(input, hadoop);
  }

  long bytes() {
    return to - from;
  }

  private boolean isWhole() {
    return bytes() == file.length();
  }

  /// Whether its keys are the whole records of a table.
  boolean isWholeRecords(Configuration hadoop) {
    return !ofIntegers && isWhole() && file.isWholeRecords(input, hadoop);
  }

  Lines keys(Configuration hadoop) {
    return ofIntegers ? integers(hadoop).asLines() : lines(hadoop);
  }

  private Lines lines(Configuration hadoop) {
    if (isWhole()) {
      return input.select(file.lines(hadoop));
    }
    var in = open(hadoop, true);
    // The file's ending stays last, since it tells the format.
    return input.select(
        from == 0
            ? Lines.of(in, file.name())
            : Lines.ofFragment(in, "the part from byte " + from + " of " + file.name()));
  }

  Integers integers(Configuration hadoop) {
    return holdsValues(file) && !isWhole()
        ? Integers.of(open(hadoop, false), file.name())
        : Integers.of(lines(hadoop));
  }

  private InputStream open(Configuration hadoop, boolean atLineEnds) {
    try {
      var in = Task.owned(file.open(hadoop));
      long start = atLineEnds ? lineStartFrom(in, from) : from;
      long end = atLineEnds ? lineStartFrom(in, to) : to;
      if (start < end) {
        in.seek(start);
      }
      return BoundedInputStream.builder().setInputStream(in).setMaxCount(end - start).get();
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + file.name(), e);
    }
  }

  private long lineStartFrom(FSDataInputStream in, long position) throws IOException {
    if (position == 0 || position == file.length()) {
      return position;
    }
    in.seek(position - 1);
    var buffered = new BufferedInputStream(in);
    boolean isRaw = input.selection().form().raw() && input.selection().column() == null;
    long next = position;
    int last;
    while ((last = buffered.read()) >= 0 && last != '\n' && (last != '\r' || isRaw)) {
      next++;
    }
    return Math.min(last == '\r' && buffered.read() == '\n' ? next + 1 : next, file.length());
  }
}
