package dev.bitsieve.kernel;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A magic's arguments, split and expanded as a shell does it. `${x}` is the value of the Java
/// expression `x`, except between single quotes, and `#` or `//` at a word's start begins a
/// comment.
final class ShellLine {
  // A backslash escapes only what needs it, so that a Windows path can be typed as it is.
  private static final Pattern PIECE =
      Pattern.compile("\\$\\{(?<java>[^}]+)}|\\\\(?<escaped>[\"' $*?\\[#~])|(?<char>.)");
  private static final Pattern END = Pattern.compile("#.*|//.*|;\\s*(?:(?:#|//).*)?");

  private enum Kind {
    BARE,
    QUOTED,
    JAVA
  }

  private record Piece(Kind kind, String text) {}

  private final List<List<Piece>> words = new ArrayList<>();
  private String openQuote = "";
  private boolean inWord;
  private boolean commented;
  private int lastStart;

  ShellLine(String line) {
    var end = END.matcher(line);
    for (var piece = PIECE.matcher(line); piece.find(); ) {
      var single = Objects.requireNonNullElse(piece.group("char"), "");
      if (openQuote.isEmpty()
          && (!inWord || single.equals(";"))
          && end.region(piece.start(), line.length()).matches()) {
        commented = true;
        return;
      }
      if (openQuote.isEmpty() && !single.isEmpty() && single.isBlank()) {
        inWord = false;
        continue;
      }
      if (!inWord) {
        words.add(new ArrayList<>());
        lastStart = piece.start();
        inWord = true;
      }
      if (openQuote.isEmpty() ? single.matches("['\"]") : single.equals(openQuote)) {
        openQuote = openQuote.isEmpty() ? single : "";
      } else if (piece.group("java") != null && !openQuote.equals("'")) {
        words.getLast().add(new Piece(Kind.JAVA, piece.group("java")));
      } else {
        var text = Objects.requireNonNullElse(piece.group("escaped"), piece.group());
        boolean bare = openQuote.isEmpty() && !single.isEmpty();
        words.getLast().add(new Piece(bare ? Kind.BARE : Kind.QUOTED, text));
      }
    }
  }

  /// The quote that the line leaves open, or nothing.
  String openQuote() {
    return openQuote;
  }

  boolean endsInComment() {
    return commented;
  }

  /// Where the word starts that the line ends in, or -1 if it ends between words.
  int startOfOpenWord() {
    return inWord ? lastStart : -1;
  }

  List<String> expressions() {
    return words.stream()
        .flatMap(List::stream)
        .filter(piece -> piece.kind == Kind.JAVA)
        .map(Piece::text)
        .toList();
  }

  /// The words without their quotes, and with nothing expanded.
  List<String> words() {
    return words.stream()
        .map(word -> word.stream().map(Piece::text).collect(Collectors.joining()))
        .toList();
  }

  /// The words with the `values` of the expressions, which stay as they are, and with `~` and
  /// unquoted globs expanded. A glob that matches nothing stays too.
  List<String> arguments(List<@Nullable Object> values) {
    var arguments = new ArrayList<String>();
    var next = values.iterator();
    words.forEach(word -> arguments.addAll(expand(word, next)));
    return arguments;
  }

  private static List<String> expand(List<Piece> word, Iterator<@Nullable Object> values) {
    var text = new StringBuilder();
    var glob = new StringBuilder();
    boolean wild = false;
    for (var piece : word) {
      var part = piece.kind == Kind.JAVA ? String.valueOf(values.next()) : piece.text;
      if (text.isEmpty()
          && piece.equals(new Piece(Kind.BARE, "~"))
          && (word.size() == 1 || word.get(1).text.equals("/"))) {
        part = FileNames.home();
      }
      boolean special = piece.kind == Kind.BARE && part.matches("[*?\\[\\]]");
      wild |= special;
      text.append(part);
      glob.append(special ? part : FileNames.literal(part));
    }
    var matches = wild ? FileNames.matching(glob.toString()) : List.<String>of();
    return matches.isEmpty() ? List.of(text.toString()) : matches;
  }
}
