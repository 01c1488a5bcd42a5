package dev.bitsieve.kernel;

import static java.util.Comparator.comparingLong;

import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Report;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.Snippet.Status;
import jdk.jshell.SnippetEvent;
import jdk.jshell.VarSnippet;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/// Mends what JShell does to variables when cells are run again.
///
/// Each version of a variable is a static field of a class of its own, which is never unloaded. So
/// an edited declaration keeps its old value alive, and a variable that is compiled again, because
/// one that it was computed from was redefined, starts again at null. And a declaration replaces
/// the old one even if it then fails.
final class Variables {
  private static final long LARGE_BYTES = 1 << 20;

  /// The last version of a variable that got a value.
  private record Version(VarSnippet declaration, Field field) {
    String name() {
      return declaration.name();
    }

    @Nullable Object value() {
      return IJava.read(field);
    }

    long bytes() {
      return Footprint.of(value());
    }
  }

  private final JShell shell;
  private final ClassLoader loader;
  private final CellRunner runner;
  private final Map<String, Version> current = new ConcurrentHashMap<>();
  private final Map<String, Set<Field>> emptied = new HashMap<>();
  private final Map<String, Long> declaredByThisCell = new HashMap<>();
  private final List<Snippet> spent = new ArrayList<>();
  private boolean mending;

  Variables(JShell shell, ClassLoader loader, CellRunner runner) {
    this.shell = shell;
    this.loader = loader;
    this.runner = runner;
    shell
        .variables()
        .filter(this::hasField)
        .forEach(variable -> current.put(variable.name(), versionOf(variable)));
  }

  /// Takes away the names `$1`, `$2` and so on of the large results that were let go.
  void beginCell() {
    declaredByThisCell.clear();
    List.copyOf(spent).forEach(shell::drop);
    spent.clear();
  }

  static boolean hasFailed(SnippetEvent event) {
    return event.causeSnippet() == null
        && (event.exception() != null || !event.status().isDefined());
  }

  void follow(SnippetEvent event) {
    if (event.snippet() instanceof VarSnippet variable && !hasFailed(event) && hasField(variable)) {
      adopt(versionOf(variable), mending || event.causeSnippet() != null);
    }
    emptied.keySet().forEach(this::pointOldFieldsAtValue);
  }

  private void adopt(Version version, boolean keepsValue) {
    var previous = current.put(version.name(), version);
    if (previous != null && !previous.field.equals(version.field)) {
      if (keepsValue && previous.field.getType().equals(version.field.getType())) {
        IJava.write(version.field, previous.value());
      }
      boolean mayHoldScratch = previous.value() instanceof Report;
      if (mayHoldScratch || previous.bytes() >= LARGE_BYTES || Footprint.isDeep(previous.value())) {
        emptied.computeIfAbsent(version.name(), _ -> new HashSet<>()).add(previous.field);
      }
      if (mayHoldScratch && !keepsValue) {
        pointOldFieldsAtValue(version.name());
        System.gc(); // which is what frees a result's scratch
      }
    }
    if (keepsValue) {
      return;
    }
    long bytes = version.bytes();
    if (version.declaration.subKind() == Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND
        && bytes >= LARGE_BYTES) {
      IJava.write(version.field, null);
      current.remove(version.name());
      spent.add(version.declaration);
    } else {
      declaredByThisCell.put(version.name(), bytes);
    }
  }

  /// An old lambda still reads an old field, so that field gets the new value rather than null.
  private void pointOldFieldsAtValue(String name) {
    var value = valueOf(name).orElse(null);
    for (var old : emptied.getOrDefault(name, Set.of())) {
      IJava.write(old, old.getType().isInstance(value) ? value : null);
    }
  }

  /// Puts back the declarations and values that a snippet, which caused `events`, cost the session.
  void mend(List<SnippetEvent> events) {
    mending = true;
    try {
      runner.withoutRunning(() -> events.forEach(event -> mend(event, events)));
    } finally {
      mending = false;
    }
  }

  private void mend(SnippetEvent event, List<SnippetEvent> all) {
    if (event.snippet() instanceof VarSnippet variable) {
      var kept = current.get(variable.name());
      if (kept == null && event.exception() != null) {
        shell.drop(variable);
      } else if (kept != null && !hasField(kept.declaration)) {
        declareAgain(kept);
      }
    } else if (hasFailed(event)) {
      all.stream()
          .filter(old -> old.status() == Status.OVERWRITTEN)
          .filter(old -> event.snippet().equals(old.causeSnippet()))
          .forEach(old -> shell.eval(old.snippet().source()));
    }
  }

  private void declareAgain(Version kept) {
    var type = kept.declaration.typeName();
    // An anonymous class has no name to declare it by.
    shell.eval(
        type.contains("<anonymous") || type.contains("&")
            ? kept.declaration.source()
            : type + " " + kept.name() + ";");
  }

  Optional<Object> valueOf(String name) {
    return Optional.ofNullable(current.get(name)).map(Version::value);
  }

  /// The name of a variable that holds this very object.
  @SuppressWarnings("ReferenceEquality")
  Optional<String> nameOf(Object value) {
    return current.values().stream()
        .filter(version -> version.value() == value && !version.name().startsWith("$"))
        .min(comparingLong(version -> Long.parseLong(version.declaration.id())))
        .map(Version::name);
  }

  static boolean mentions(String code, String name) {
    return Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])").matcher(code).find();
  }

  /// The variables that the running cell declared and then filled, most filled first.
  List<String> filledByThisCell() {
    var growth = new HashMap<String, Long>();
    declaredByThisCell.forEach((name, bytes) -> {
      var value = valueOf(name).orElse(null);
      long grown = Footprint.of(value) - bytes;
      if (grown >= LARGE_BYTES || (grown > 0 && Footprint.isDeep(value))) {
        growth.put(name, grown);
      }
    });
    return growth.keySet().stream()
        .sorted(comparingLong(name -> -growth.getOrDefault(name, 0L)))
        .toList();
  }

  /// All that may hold the heap: the variables that `cell` names, and then the others.
  List<String> suspects(String cell) {
    return largestFirst()
        .filter(version -> !version.field.getType().isPrimitive() && version.value() != null)
        .map(Version::name)
        .sorted(Comparator.comparing(name -> !mentions(cell, name)))
        .toList();
  }

  void clear(String name) {
    Optional.ofNullable(current.get(name)).ifPresent(version -> IJava.write(version.field, null));
    pointOldFieldsAtValue(name);
  }

  /// The variables that hold a megabyte or more, largest first.
  Table large() {
    return Notebook.table(
        "variable, type, about",
        largestFirst()
            .takeWhile(version -> version.bytes() >= LARGE_BYTES)
            .map(version ->
                List.of(
                    version.name(),
                    version.field.getType().getSimpleName(),
                    Quantities.bytes(version.bytes())))
            .toList());
  }

  private Stream<Version> largestFirst() {
    return current.values().stream()
        .map(version -> Map.entry(version, version.bytes()))
        .sorted(Map.Entry.<Version, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey);
  }

  private boolean hasField(VarSnippet variable) {
    return shell.status(variable) == Status.VALID && !variable.name().isEmpty();
  }

  private Version versionOf(VarSnippet variable) {
    var wrapper = shell.sourceCodeAnalysis().wrapper(variable).fullClassName();
    return new Version(variable, IJava.variable(loader, wrapper, variable.name()));
  }
}
