package dev.bitsieve.kernel;

import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.JShell;
import jdk.jshell.JShellException;
import jdk.jshell.Snippet;
import jdk.jshell.UnresolvedReferenceException;

/// Explains failures by the lines that the user typed, and leaves out libraries' frames.
final class Tracebacks {
  private static final int MAX_PLACES = 12;
  private static final int JVM_MAX_FRAMES = 1024;
  private static final int MAX_CAUSES = 6;
  private static final int MAX_MESSAGE = 20_000;

  private final JShell shell;

  // By source, so that a declaration that is restored after a failed edit keeps its place.
  private final Map<String, CellText.Place> starts = new HashMap<>();

  Tracebacks(JShell shell) {
    this.shell = shell;
  }

  void remember(Snippet snippet, CellText.Place start) {
    starts.put(snippet.source(), start);
  }

  static CellFailure unfinished(CellText.Place start) {
    return new CellFailure(
        "Compile error",
        "the cell ends inside this statement. Is a bracket or a quote still open?",
        List.of(start.atCode().quote(0)));
  }

  CellFailure rejected(Snippet snippet, CellText.Place start) {
    var errors = shell.diagnostics(snippet).filter(Diag::isError).limit(MAX_PLACES).toList();
    if (errors.isEmpty()) {
      return new CellFailure("Compile error", missing(snippet), List.of(start.atCode().quote(0)));
    }
    var lines = new ArrayList<String>();
    for (var error : errors) {
      long from = error.getStartPosition();
      lines.add(
          from < 0
              ? start.atCode().quote(0)
              : start.plus(from).quote(Math.max(1, error.getEndPosition() - from)));
      lines.add(
          error
              .getMessage(Locale.ROOT)
              .lines()
              .filter(line -> !line.strip().matches("location: class\\s*"))
              .collect(Collectors.joining("\n")));
    }
    var last = lines.removeLast();
    return new CellFailure("Compile error", last, lines);
  }

  Optional<CellFailure> unresolved(JShellException exception, List<String> frames) {
    return exception instanceof UnresolvedReferenceException unresolved
        ? Optional.of(new CellFailure("Not defined", missing(unresolved.getSnippet()), frames))
        : Optional.empty();
  }

  private String missing(Snippet snippet) {
    return snippet instanceof DeclarationSnippet declaration
        ? shell
            .unresolvedDependencies(declaration)
            .collect(Collectors.joining(", ", declaration.name() + " needs ", "."))
        : "this cannot be compiled.";
  }

  /// The user's lines that led to `exception`, outermost first, and each only once.
  List<String> frames(JShellException exception, CellText.Place start) {
    // The versions of a declaration share an id, and the last is the one that runs.
    var sources = new HashMap<String, String>();
    shell.snippets().forEach(snippet -> sources.put("#" + snippet.id(), snippet.source()));
    var frames = new LinkedHashSet<String>();
    if (exception.getStackTrace().length >= JVM_MAX_FRAMES) {
      frames.add(start.atCode().quote(0));
    }
    for (var frame : List.of(exception.getStackTrace()).reversed()) {
      var snippet = starts.get(sources.get(frame.getFileName()));
      if (snippet != null && frame.getLineNumber() > 0) {
        frames.add(snippet.linesOn(frame.getLineNumber() - 1).atCode().quote(0));
      }
    }
    if (frames.isEmpty()) {
      return List.of(start.atCode().quote(0));
    }
    return frames.stream().skip(Math.max(0, frames.size() - MAX_PLACES)).toList();
  }

  static Stream<Throwable> causes(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
  }

  static CellFailure thrown(Throwable thrown, List<String> frames) {
    var trace = thrown.getStackTrace();
    boolean saysItAll = trace.length > 0 && trace[0].getClassName().startsWith("dev.bitsieve.");
    var causes =
        causes(thrown)
            .skip(1)
            .filter(_ -> !saysItAll)
            .map(cause -> "\nCaused by " + cause.getClass().getSimpleName() + ": " + message(cause))
            .collect(Collectors.joining());
    return new CellFailure(thrown.getClass().getSimpleName(), message(thrown) + causes, frames);
  }

  private static String message(Throwable thrown) {
    var message =
        Objects.requireNonNullElse(
                thrown.getMessage(),
                thrown instanceof StackOverflowError ? "the calls nest too deeply" : "(no message)")
            .replaceAll("REPL\\.\\$JShell\\$\\w+[.$]", "");
    return message.length() <= MAX_MESSAGE
        ? message
        : "%s... (%s)"
            .formatted(
                message.substring(0, MAX_MESSAGE), Quantities.count(message.length(), "character"));
  }
}
