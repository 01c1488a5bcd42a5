package dev.bitsieve.kernel;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.job.Quantities;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.VarSnippet;
import tech.tablesaw.api.Table;

/// Mends what JShell does to variables when cells are run again.
///
/// Each version of a variable is a static field of a class of its own, which is never unloaded. So
/// an edited declaration keeps its old value alive, and a variable that is compiled again, because
/// one that it was computed from was redefined, starts again at null.
final class Variables {
  private static final long LARGE_BYTES = 1 << 20;

  private final JShell shell;
  private final ClassLoader loader;
  private final Map<String, Field> current = new HashMap<>();
  private final Map<String, Set<Field>> emptied = new HashMap<>();
  private final List<Snippet> spentResults = new ArrayList<>();

  Variables(JShell shell, ClassLoader loader) {
    this.shell = shell;
    this.loader = loader;
    shell
        .variables()
        .filter(this::hasField)
        .forEach(variable -> current.put(variable.name(), fieldOf(variable)));
  }

  void follow(SnippetEvent event) {
    if (event.snippet() instanceof VarSnippet variable && hasField(variable)) {
      var field = fieldOf(variable);
      var previous = current.put(variable.name(), field);
      if (variable.subKind() == Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND && isLarge(field)) {
        IJava.write(field, null);
        spentResults.add(variable);
      }
      if (previous != null && !previous.equals(field)) {
        if (event.causeSnippet() != null && previous.getType().equals(field.getType())) {
          IJava.write(field, IJava.read(previous));
        }
        if (isLarge(previous)) {
          emptied.computeIfAbsent(variable.name(), _ -> new HashSet<>()).add(previous);
        }
      }
    }
    emptied.forEach(this::pointAtCurrentValue);
  }

  /// An old lambda still reads an old field, so that field gets the new value rather than null.
  private void pointAtCurrentValue(String name, Set<Field> oldFields) {
    var value = IJava.read(requireNonNull(current.get(name)));
    oldFields.forEach(old -> IJava.write(old, old.getType().isInstance(value) ? value : null));
  }

  /// Takes away the names `$1`, `$2` and so on of the large results that were let go.
  void dropSpentResults() {
    var spent = List.copyOf(spentResults);
    spentResults.clear();
    spent.forEach(shell::drop);
  }

  /// The variables that hold a megabyte or more, largest first.
  Table large() {
    List<List<Object>> rows =
        current.entrySet().stream()
            .map(variable -> Map.entry(variable, Footprint.of(IJava.read(variable.getValue()))))
            .filter(sized -> sized.getValue() >= LARGE_BYTES)
            .sorted(Map.Entry.<Map.Entry<String, Field>, Long>comparingByValue().reversed())
            .map(
                sized ->
                    List.<Object>of(
                        sized.getKey().getKey(),
                        sized.getKey().getValue().getType().getSimpleName(),
                        Quantities.bytes(sized.getValue())))
            .toList();
    return Notebook.table("variable, type, about", rows);
  }

  private boolean hasField(VarSnippet variable) {
    return shell.status(variable) == Snippet.Status.VALID && !variable.name().isEmpty();
  }

  private static boolean isLarge(Field field) {
    return Footprint.of(IJava.read(field)) >= LARGE_BYTES;
  }

  private Field fieldOf(VarSnippet variable) {
    return IJava.variable(
        loader, shell.sourceCodeAnalysis().wrapper(variable).fullClassName(), variable.name());
  }
}
