package dev.bitsieve.spark;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/// A file, folder or glob on any file system that Spark reads. Each file means what it would
/// locally.
///
/// Plain text and `.u32` files are divided among tasks. A compressed or UTF-16 file, or one read by
/// column, goes to one task whole.
public record SparkInput(String path, boolean isRaw, @Nullable CsvColumn column)
    implements Serializable {

  public static SparkInput of(String path) {
    return new SparkInput(path, false, null);
  }

  /// As [Lines#raw()].
  public SparkInput raw() {
    return new SparkInput(path, true, column);
  }

  public SparkInput column(CsvColumn column) {
    return new SparkInput(path, isRaw, column);
  }

  List<Split> splits(Configuration hadoop, long splitBytes) {
    try {
      var splits = new ArrayList<Split>();
      for (var file : files(hadoop)) {
        long step =
            canBeDivided(file.getPath(), hadoop)
                ? 4 * Math.ceilDiv(splitBytes, 4)
                : Long.MAX_VALUE / 2;
        for (long from = 0; from < file.getLen(); from += step) {
          splits.add(
              new Split(
                  this,
                  file.getPath().toString(),
                  from,
                  Math.min(file.getLen(), from + step),
                  file.getLen()));
        }
      }
      return splits;
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + path, e);
    }
  }

  private boolean canBeDivided(Path file, Configuration hadoop) throws IOException {
    try (var in = file.getFileSystem(hadoop).open(file)) {
      return column == null && Lines.canBeDivided(in.readNBytes(4));
    }
  }

  /// As in Spark, a folder's files that start with `_` or `.` are not data.
  private List<FileStatus> files(Configuration hadoop) throws IOException {
    var pattern = new Path(path);
    var system = pattern.getFileSystem(hadoop);
    var matches = system.globStatus(pattern);
    if (matches == null || matches.length == 0) {
      throw new BitsieveException("Cannot read " + path + ": no such file.");
    }
    var files = new ArrayList<FileStatus>();
    var pending = new ArrayDeque<>(List.of(matches));
    while (!pending.isEmpty()) {
      var found = pending.pop();
      if (found.isDirectory()) {
        pending.addAll(
            List.of(
                system.listStatus(found.getPath(), child -> !child.getName().matches("[_.].*"))));
      } else {
        files.add(found);
      }
    }
    return files;
  }
}
