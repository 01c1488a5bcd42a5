package dev.bitsieve.kernel;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Report;
import dev.bitsieve.sets.SetJob;
import dev.bitsieve.table.Results;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/// Functions that every cell can call.
public final class Notebook {
  private Notebook() {}

  /// Shows values as a cell's result would be shown.
  public static void show(@Nullable Object @Nullable ... values) {
    // Java passes the lone argument of show(null) as the array.
    for (var value : values == null ? new Object[1] : values) {
      Bitsieve.extension().output().show(value == null ? "null" : value);
    }
  }

  /// A filter to fill key by key, or to size by k, m, n and p, with its rate beside theory.
  public static void exploreBloom() {
    exploreBloom(256, 3, 30);
  }

  /// As [#exploreBloom()], starting from these values.
  public static void exploreBloom(int m, int k, int n) {
    Bitsieve.extension().widgets().show(new BloomExplorer(m, k, n));
  }

  /// Sliders that pan and zoom from a whole bitmap down to single bits. They follow the variable
  /// that holds it.
  public static void explore(Bitmap bitmap) {
    var extension = Bitsieve.extension();
    extension.widgets().show(new BitmapExplorer(bitmap, extension.variables()));
  }

  /// `fullSize` times the fraction in the environment variable `BITSIEVE_SCALE`, and at least 1.
  public static long scaled(long fullSize) {
    var setting = Objects.requireNonNullElse(System.getenv("BITSIEVE_SCALE"), "1");
    double scale =
        setting.matches("[0-9]*\\.?[0-9]+([eE]-?[0-9]+)?") ? Double.parseDouble(setting) : 0;
    if (scale <= 0 || scale > 1) {
      throw new IllegalArgumentException(
          "BITSIEVE_SCALE must be a fraction above 0 and at most 1, but is '" + setting + "'.");
    }
    return Math.max(1, Math.round(scale * (double) fullSize));
  }

  /// The seconds that `work` takes.
  public static double seconds(Runnable work) {
    long started = System.nanoTime();
    work.run();
    return (double) (System.nanoTime() - started) / 1e9;
  }

  /// Returns `claim` with a tick if it holds, and fails the cell if it does not.
  public static String check(boolean holds, String claim) {
    if (!holds) {
      throw new BitsieveException("Not true: " + claim);
    }
    return "✓ " + claim;
  }

  /// A table with these column names, separated by commas. Each row is a list of its cells.
  public static Table table(String columns, List<? extends List<?>> rows) {
    var names = Pattern.compile(",").splitAsStream(columns).map(String::strip).toList();
    for (int row = 0; row < rows.size(); row++) {
      if (rows.get(row).size() != names.size()) {
        throw new IllegalArgumentException(
            "Row %d has %s, but the table has %s: %s."
                .formatted(
                    row + 1,
                    Quantities.count(rows.get(row).size(), "cell"),
                    Quantities.count(names.size(), "column"),
                    String.join(", ", names)));
      }
    }
    var table = Table.create();
    for (int i = 0; i < names.size(); i++) {
      int place = i;
      List<?> cells = rows.stream().map(row -> row.get(place)).toList();
      if (cells.stream().allMatch(cell -> cell instanceof Long || cell instanceof Integer)) {
        table.addColumns(
            LongColumn.create(
                names.get(i), cells.stream().mapToLong(cell -> ((Number) cell).longValue())));
      } else if (cells.stream().allMatch(Number.class::isInstance)) {
        table.addColumns(
            DoubleColumn.create(
                names.get(i), cells.stream().mapToDouble(cell -> ((Number) cell).doubleValue())));
      } else {
        table.addColumns(StringColumn.create(names.get(i), cells.stream().map(String::valueOf)));
      }
    }
    return table;
  }

  /// The result of a set operation, which this runs. One that is too big for the heap is an error.
  public static Table table(SetJob<?, ?, ?> job) {
    return Results.table(job);
  }

  /// The result of a set operation that has run, such as a magic's value.
  public static Table table(Report<?> report) {
    return Results.table(report);
  }

  /// The names of the classes in some modules of the JDK, sorted: real strings that everyone has.
  public static List<String> classNames(String... modules) {
    var root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    var names = new TreeSet<String>();
    for (var module : modules.length == 0 ? new String[] {""} : modules) {
      try (var files = Files.walk(root.resolve(module))) {
        files
            .filter(file -> file.toString().endsWith(".class") && file.getNameCount() > 3)
            .forEach(file ->
                names.add(
                    file.subpath(2, file.getNameCount())
                        .toString()
                        .replaceAll("\\.class$", "")
                        .replace('/', '.')));
      } catch (IOException e) {
        throw BitsieveException.cannot("list the classes of the module " + module, e);
      }
    }
    return List.copyOf(names);
  }
}
