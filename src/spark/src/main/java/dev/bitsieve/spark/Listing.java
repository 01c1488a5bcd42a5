package dev.bitsieve.spark;

import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;

/// The files that an input's path stands for. Names that start with `_` or `.` are not data, unless
/// the path itself spells that start.
final class Listing {
  private Listing() {}

  /// Commas divide `paths` as they do for `textFile`, unless a file has that very name.
  static List<FileStatus> of(String paths, Configuration hadoop) throws IOException {
    if (!paths.contains(",")
        || (!paths.matches(".*,[^/]*:.*") && exists(new Path(paths), hadoop))) {
      return filesOf(new Path(paths), hadoop);
    }
    var job = new JobConf(hadoop);
    FileInputFormat.setInputPaths(job, paths);
    var files = new ArrayList<FileStatus>();
    for (var path : FileInputFormat.getInputPaths(job)) {
      files.addAll(filesOf(path, hadoop));
    }
    return files;
  }

  private static boolean exists(Path path, Configuration hadoop) throws IOException {
    return path.getFileSystem(hadoop).exists(path);
  }

  private static List<FileStatus> filesOf(Path path, Configuration hadoop) throws IOException {
    var system = path.getFileSystem(hadoop);
    var matches =
        system.exists(path)
            ? new FileStatus[] {system.getFileStatus(path)}
            : system.globStatus(path);
    if (matches == null || matches.length == 0) {
      throw new BitsieveException("Cannot read " + path + ": no such file.");
    }
    var spelled = hiddenNames(system.makeQualified(path));
    var files = new ArrayList<FileStatus>();
    for (var match : matches) {
      if (hiddenNames(match.getPath()).stream().allMatch(name -> isAmong(name, spelled))) {
        addAll(match, system, files);
      }
    }
    if (files.isEmpty()) {
      throw new BitsieveException(
          path
              + " holds no file to read. Names that start with '.' or '_' are left out: name such a file itself.");
    }
    files.sort(Comparator.comparing(file -> file.getPath().toString()));
    return files;
  }

  private static void addAll(FileStatus found, FileSystem system, List<FileStatus> files)
      throws IOException {
    if (!found.isDirectory()) {
      files.add(found);
      return;
    }
    for (var child : system.listStatus(found.getPath(), child -> !isHidden(child.getName()))) {
      addAll(child, system, files);
    }
  }

  private static boolean isAmong(String name, List<String> globs) {
    return globs.contains(name)
        || globs.stream().anyMatch(glob -> new GlobPattern(glob).matches(name));
  }

  private static List<String> hiddenNames(Path path) {
    return Stream.of(path.toUri().getPath().split("/", -1)).filter(Listing::isHidden).toList();
  }

  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }
}
