package dev.bitsieve.kernel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jshell.Snippet;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.Suggestion;

/// What Tab and Shift-Tab find, anywhere in a cell that may not have run yet.
record Editor(SourceCodeAnalysis analysis) {
  private static final Pattern OPEN_EXPRESSION = Pattern.compile("\\$\\{([^}]*)$");
  private static final Pattern REST_OF_NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}]*+");

  /// Words that may replace the last `replaced` characters before the cursor.
  record Completions(List<String> words, int replaced) {
    static final Completions NONE = new Completions(List.of(), 0);
  }

  Completions complete(String cell, int cursor) {
    var before = cell.substring(0, cursor);
    try {
      var magic = MagicSyntax.openLine(before);
      if (magic.isEmpty()) {
        return completeJava(MagicSyntax.outline(before));
      }
      var expression = OPEN_EXPRESSION.matcher(magic.get().arguments());
      if (!expression.find()) {
        return completeMagic(magic.get());
      }
      var above = before.substring(0, before.lastIndexOf('\n') + 1);
      return completeJava(MagicSyntax.outline(above) + expression.group(1));
    } catch (RuntimeException | InternalError _) {
      return Completions.NONE; // unfinished code can trip the compiler, or a magic above it
    }
  }

  private Completions completeJava(String java) {
    for (var code : contexts(java)) {
      int[] start = {code.length()};
      var words =
          analysis.completionSuggestions(code, code.length(), start).stream()
              .sorted(Comparator.comparing(suggestion -> !suggestion.matchesType()))
              .map(Suggestion::continuation)
              .distinct()
              .toList();
      if (!words.isEmpty()) {
        return new Completions(words, code.length() - start[0]);
      }
    }
    return Completions.NONE;
  }

  private static Completions completeMagic(MagicSyntax.Line magic) {
    if (magic.arguments().isEmpty()) {
      var names =
          Stream.concat(Magics.NAMES.stream().sorted(), Stream.of("%time"))
              .filter(name -> name.startsWith(magic.name()))
              .map(name -> "%" + name);
      return new Completions(names.toList(), magic.name().length() + 1);
    }
    var line = new ShellLine(magic.arguments());
    if (line.endsInComment()) {
      return Completions.NONE;
    }
    var words = new ArrayList<>(line.words());
    int start = line.startOfOpenWord();
    var begun = start < 0 ? "" : words.removeLast();
    var next =
        Magics.NAMES.contains(magic.name())
            ? Magics.draft(magic.name(), words).nextWords()
            : List.<String>of();
    var fitting =
        next.stream()
            .filter(word -> word.startsWith(begun) && word.startsWith("-") == begun.startsWith("-"))
            .toList();
    if (fitting.isEmpty()) {
      fitting =
          FileNames.startingWith(begun).stream()
              .map(name -> name.replaceAll("[\"' $*?\\[#]", "\\\\$0"))
              .toList();
    }
    return new Completions(fitting, start < 0 ? 0 : magic.arguments().length() - start);
  }

  /// The help of the magic or the Javadoc of the name at the cursor, or of the call around it.
  Optional<String> explain(String cell, int cursor) {
    var name = REST_OF_NAME.matcher(cell).region(cursor, cell.length());
    var before = cell.substring(0, name.lookingAt() ? name.end() : cursor);
    try {
      var magic = MagicSyntax.openLine(before);
      if (magic.isPresent()) {
        var rest = cell.substring(before.length()).lines().findFirst().orElse("");
        var words = new ShellLine(magic.get().arguments() + rest).words();
        return magic
            .map(MagicSyntax.Line::name)
            .filter(Magics.NAMES::contains)
            .map(command -> Magics.draft(command, words).usage());
      }
      boolean called = cell.substring(before.length()).stripLeading().startsWith("(");
      return subjects(MagicSyntax.outline(before) + (called ? "(" : ""))
          .flatMap(subject -> contexts(subject).stream())
          .flatMap(code -> new Javadoc(analysis).atEndOf(code).stream())
          .findFirst();
    } catch (RuntimeException | InternalError _) {
      return Optional.empty();
    }
  }

  /// Beginnings of `java` that end in what the user may be asking about, likeliest first.
  private static Stream<String> subjects(String java) {
    var code = MagicSyntax.onlyCode(java);
    var open = new ArrayDeque<Integer>();
    int lastClosed = 0;
    for (int i = 0; i < code.length(); i++) {
      if (code.charAt(i) == '(') {
        open.push(i + 1);
      } else if (code.charAt(i) == ')' && !open.isEmpty()) {
        lastClosed = open.pop();
      }
    }
    var subjects = new ArrayList<String>();
    if (!code.isEmpty() && Character.isJavaIdentifierPart(code.charAt(code.length() - 1))) {
      subjects.addAll(List.of(java + "(", java));
    }
    int first = code.matches("(?s).*\\.\\p{Alpha}\\w*") ? subjects.size() : 0;
    subjects.addAll(first, open.stream().map(end -> java.substring(0, end)).toList());
    subjects.add(java.substring(0, lastClosed));
    return subjects.stream().filter(subject -> !subject.isBlank());
  }

  /// The last statement of `java`: after the variables and types that are declared above it, which
  /// JShell takes for locals; and alone, since an import or a method cannot follow those.
  private List<String> contexts(String java) {
    var declarations = new StringBuilder();
    var rest = java;
    for (var next = analysis.analyzeCompletion(rest);
        next.completeness() == SourceCodeAnalysis.Completeness.COMPLETE
            && !next.remaining().isEmpty();
        next = analysis.analyzeCompletion(rest)) {
      if (mayBeLocal(next.source())) {
        declarations.append(next.source());
      }
      rest = next.remaining();
    }
    return declarations.isEmpty() ? List.of(rest) : List.of("{" + declarations + rest, rest);
  }

  private boolean mayBeLocal(String snippet) {
    var code = MagicSyntax.onlyCode(snippet).strip();
    return code.endsWith("}")
        ? analysis.sourceToSnippets(snippet).stream()
            .allMatch(parsed -> parsed.kind() == Snippet.Kind.TYPE_DECL)
        : !code.startsWith("import ");
  }
}
