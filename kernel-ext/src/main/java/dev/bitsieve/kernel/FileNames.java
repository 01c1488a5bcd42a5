package dev.bitsieve.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;

/// Finds the files that a word of a magic stands for, or might go on to.
final class FileNames {
  private FileNames() {}

  static String home() {
    return Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
  }

  /// A glob that matches only `text`.
  static String literal(String text) {
    return text.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
  }

  /// In name order. As in a shell, a wildcard matches neither a slash nor a leading dot.
  static List<String> matching(String glob) {
    var found = List.of("");
    var parts = glob.split("/", -1);
    for (int i = 0; i < parts.length; i++) {
      var slash = i + 1 < parts.length ? "/" : "";
      var longer = new ArrayList<String>();
      for (var folder : found) {
        namesIn(folder, parts[i]).forEach(name -> longer.add(folder + name + slash));
      }
      found = longer;
    }
    return found.stream()
        .filter(name -> Files.exists(Path.of(name.endsWith("/") ? name + "." : name)))
        .sorted()
        .toList();
  }

  private static List<String> namesIn(String folder, String glob) {
    if (!glob.replaceAll("\\\\.", "").matches(".*[*?\\[].*")) {
      return List.of(glob.replaceAll("\\\\(.)", "$1"));
    }
    var names = new ArrayList<String>();
    try (var entries = Files.newDirectoryStream(Path.of(folder), glob)) {
      entries.forEach(entry -> names.add(entry.getFileName().toString()));
    } catch (IOException | PatternSyntaxException _) {
      return List.of(); // the word then goes to the command as it is, which names the fault
    }
    return names.stream().filter(name -> glob.startsWith(".") || !name.startsWith(".")).toList();
  }

  /// The files and folders that start with `prefix`, which may start with `~/`.
  static List<String> startingWith(String prefix) {
    var home = prefix.startsWith("~/") ? home() : "";
    var shown = home.isEmpty() ? "" : "~";
    return matching(literal(home + prefix.substring(shown.length())) + "*").stream()
        .map(name ->
            shown + name.substring(home.length()) + (Files.isDirectory(Path.of(name)) ? "/" : ""))
        .toList();
  }
}
