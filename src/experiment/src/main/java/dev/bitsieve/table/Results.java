package dev.bitsieve.table;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Overlap;
import dev.bitsieve.sets.Report;
import dev.bitsieve.sets.SetJob;
import java.util.function.Supplier;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/// Turns the result of a set operation into a Tablesaw table. Keys stay text, exactly as they are.
public final class Results {
  /// A string, and its entries in the three maps of a column's dictionary.
  private static final int BYTES_PER_CELL = 120;

  private Results() {}

  /// Runs `job`.
  public static Table table(SetJob<?, ?, ?> job) {
    return table(job.keep());
  }

  public static Table table(Report<?> report) {
    var table =
        report.operation() == Operation.OVERLAP ? table(report.overlap()) : table(report.kept());
    return table.setName(report.operation().toString());
  }

  public static Table table(Overlap overlap) {
    var regions = overlap.regions();
    return Table.create(
        StringColumn.create("inputs", regions.stream().map(Overlap.Region::letters)),
        LongColumn.create("keys", regions.stream().mapToLong(Overlap.Region::keys)));
  }

  private static Table table(Kept<?> kept) {
    long rows = kept.outcome().found().count();
    if (kept.rows().isPresent()) {
      var whole = kept.rows().get();
      long bytes = whole.bytes() + BYTES_PER_CELL * rows * RowTables.width(whole);
      return withinHeap(rows, bytes, () -> RowTables.of(whole));
    }
    if (kept.keys() instanceof Integers values) {
      return withinHeap(
          rows,
          3L * Long.BYTES * rows,
          () -> Table.create(LongColumn.create(kept.keyNames().getFirst(), values.toArray())));
    }
    var lines = (Lines) kept.keys();
    return withinHeap(
        rows,
        BYTES_PER_CELL * rows * kept.keyNames().size() + lines.size().orElseThrow().bytes(),
        () -> {
          var table = Table.create();
          kept.counts()
              .ifPresent(counts -> table.addColumns(LongColumn.create("count", counts.get())));
          var names = kept.keyNames();
          var keys = lines.toList();
          for (int i = 0; i < names.size(); i++) {
            int column = i;
            var cells = keys.stream().map(key -> key.split("\t", names.size())[column]);
            table.addColumns(StringColumn.create(RowTables.freeName(table, names.get(i)), cells));
          }
          return table;
        });
  }

  /// Refuses first, since a heap that fills slowly can take other threads down with it.
  private static Table withinHeap(long rows, long bytes, Supplier<Table> maker) {
    if (bytes > freeHeap()) {
      System.gc(); // so that garbage does not count as in use
    }
    if (bytes > freeHeap() || rows > Integer.MAX_VALUE - 8) {
      throw new BitsieveException(
          "A table of %s needs about %s, but %s of the heap is free. Write the result with writeTo(file), or go on with result(). %s"
              .formatted(
                  Quantities.count(rows, "row"),
                  Quantities.bytes(bytes),
                  Quantities.bytes(freeHeap()),
                  Heap.remedy()));
    }
    return Heap.allocate(bytes, () -> "A table of " + Quantities.count(rows, "row"), maker);
  }

  private static long freeHeap() {
    var runtime = Runtime.getRuntime();
    return Math.max(0, Heap.usable() - runtime.totalMemory() + runtime.freeMemory());
  }
}
