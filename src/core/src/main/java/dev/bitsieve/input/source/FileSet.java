package dev.bitsieve.input.source;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// The files that a path stands for, in name order.
///
/// @param leftOut the files and folders that were passed over for their names
record FileSet(List<Path> files, int leftOut) {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /// As in Spark and Hadoop, such names are not data.
  static boolean isHidden(String name) {
    return name.startsWith("_")
        || (name.startsWith(".") && !name.equals(".") && !name.equals(".."));
  }

  static BitsieveException noFiles(String name) {
    return new BitsieveException(
        name
            + " holds no file to read. Names that start with '.' or '_' are left out: name such a file itself.");
  }

  static FileSet of(Path path) {
    if (Files.isRegularFile(path)) {
      return new FileSet(List.of(path), 0);
    }
    var search = new Search();
    try {
      if (Files.isDirectory(path)) {
        search.addAll(path);
      } else {
        search.match(Objects.requireNonNullElse(path.getRoot(), Path.of("")), path, 0);
      }
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + path, e);
    } catch (PatternSyntaxException _) {
      throw new BitsieveException("Cannot read " + path + ": no such file.");
    }
    if (search.files.isEmpty()) {
      throw Files.exists(path) || search.leftOut > 0
          ? noFiles(path.toString())
          : new BitsieveException("Cannot read " + path + ": no such file.");
    }
    return new FileSet(List.copyOf(search.files), search.leftOut);
  }

  private static final class Search {
    private final Set<Path> files = new TreeSet<>();
    private final Set<Path> within = new HashSet<>();
    private int leftOut;

    /// Matches what is in `found` against the names of `glob` from `index` on.
    void match(Path found, Path glob, int index) throws IOException {
      if (index == glob.getNameCount()) {
        addAll(found);
        return;
      }
      var name = glob.getName(index).toString();
      if (Files.exists(found.resolve(name))) {
        match(found.resolve(name), glob, index + 1);
      } else if (Files.isDirectory(found) && name.equals("**")) {
        match(found, glob, index + 1);
        for (var folder : children(found, "*", false)) {
          if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            match(folder, glob, index);
          }
        }
      } else if (Files.isDirectory(found) && WILDCARD.matcher(name).find()) {
        for (var child : children(found, name, true)) {
          match(child, glob, index + 1);
        }
      }
    }

    void addAll(Path path) throws IOException {
      if (Files.isRegularFile(path)) {
        files.add(path);
        return;
      }
      if (!Files.isDirectory(path) || !within.add(path.toRealPath())) {
        throw new BitsieveException(
            "Cannot read "
                + path
                + ": it is a pipe, a device, a broken link or a link to a folder above it. Name the files with a glob.");
      }
      for (var child : children(path, "*", true)) {
        addAll(child);
      }
      within.remove(path.toRealPath());
    }

    private List<Path> children(Path folder, String glob, boolean countsHidden) throws IOException {
      Job.checkStop();
      var children = new ArrayList<Path>();
      try (var listing = Files.newDirectoryStream(folder, glob)) {
        for (var child : listing) {
          if (isHidden(glob) || !isHidden(String.valueOf(child.getFileName()))) {
            children.add(child);
          } else if (countsHidden) {
            leftOut++;
          }
        }
      }
      return children;
    }
  }
}
