package dev.bitsieve.kernel;

import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jdk.jshell.JShell;
import jdk.jshell.Snippet.SubKind;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import org.jspecify.annotations.Nullable;

/// Runs a cell, snippet by snippet. However it fails, the session is fit for the next one.
final class Cells {
  private static final Set<SubKind> SHOWN =
      Set.of(
          SubKind.VAR_VALUE_SUBKIND,
          SubKind.OTHER_EXPRESSION_SUBKIND,
          SubKind.TEMP_VAR_EXPRESSION_SUBKIND);

  private final IJava ijava;
  private final JShell shell;
  private final CellRunner runner;
  private final Variables variables;
  private final FullHeap fullHeap;
  private final Output output;
  private final Tracebacks tracebacks;

  Cells(IJava ijava, CellRunner runner, Variables variables, FullHeap fullHeap, Output output) {
    this.ijava = ijava;
    this.runner = runner;
    this.variables = variables;
    this.fullHeap = fullHeap;
    this.output = output;
    shell = ijava.shell();
    tracebacks = new Tracebacks(shell);
  }

  void stop() {
    runner.requestStop();
  }

  /// Returns the display of the cell's last value, if it has one.
  Optional<DisplayData> run(String code, int number) throws CellFailure {
    try {
      runner.beginCell();
      variables.beginCell();
      var value = evaluate(new CellText(number, code, ijava.rewriteMagics(code)));
      if (value == null) {
        return Optional.empty();
      }
      var shown = runner.run(() -> output.render(value)); // a toString is users' code too
      if (shown.thrown() != null) {
        throw failure(shown.thrown(), code, List.of());
      }
      return Optional.ofNullable((DisplayData) shown.value());
    } catch (OutOfMemoryError _) {
      throw outOfMemory(code, List.of());
    } catch (RuntimeException | Error e) {
      throw failure(e, code, List.of());
    }
  }

  private @Nullable Object evaluate(CellText cell) throws CellFailure {
    Object value = null;
    for (var rest = cell.java(); ; ) {
      var next = shell.sourceCodeAnalysis().analyzeCompletion(rest);
      if (next.completeness() == Completeness.EMPTY) {
        return value;
      }
      var start = new CellText.Place(cell, cell.java().length() - rest.length());
      if (!next.completeness().isComplete()) {
        throw Tracebacks.unfinished(start);
      }
      value = null; // or a large value would outlive the snippet that makes its successor
      value = evaluate(next.source(), start);
      rest = next.remaining();
    }
  }

  private @Nullable Object evaluate(String snippet, CellText.Place start) throws CellFailure {
    var events = shell.eval(snippet);
    var outcome = runner.takeOutcome();
    var own = events.stream().filter(event -> event.causeSnippet() == null).toList();
    own.forEach(event -> tracebacks.remember(event.snippet(), start));
    var failed = own.stream().filter(Variables::hasFailed).findFirst();
    try {
      if (failed.isPresent()) {
        throw failure(failed.get(), outcome.thrown(), start);
      }
    } finally {
      variables.mend(events);
    }
    return own.isEmpty() || !SHOWN.contains(own.getLast().snippet().subKind())
        ? null
        : outcome.value();
  }

  private CellFailure failure(
      SnippetEvent event, @Nullable Throwable thrown, CellText.Place start) {
    var exception = event.exception();
    if (exception == null) {
      return tracebacks.rejected(event.snippet(), start);
    }
    var frames = tracebacks.frames(exception, start);
    return tracebacks
        .unresolved(exception, frames)
        .orElseGet(
            () -> failure(thrown == null ? exception : thrown, start.cell().typed(), frames));
  }

  private CellFailure outOfMemory(String code, List<String> frames) {
    output.show(fullHeap.recover(code));
    return new CellFailure("OutOfMemoryError", "the heap is full", frames);
  }

  private CellFailure failure(Throwable thrown, String code, List<String> frames) {
    var stop = runner.stop();
    if (stop == CellRunner.Stop.FULL_HEAP
        || Tracebacks.causes(thrown).anyMatch(OutOfMemoryError.class::isInstance)) {
      return outOfMemory(code, frames);
    }
    if (stop == null) {
      return Tracebacks.thrown(thrown, frames);
    }
    return new CellFailure(
        "Stopped",
        stop == CellRunner.Stop.BUTTON
            ? "the cell was interrupted"
            : "the cell is inside a library call that ignores Stop. That call goes on in the background, and its result will be dropped.",
        frames);
  }
}
