package dev.bitsieve.bench;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.ExportPair;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Map;

/// Rows and counts from two exports, as whole processes. We have 1 GB, and the peers the machine.
final class ExportBenchmarks {
  private static final long ROWS = 20_000_000;
  private static final String MISSING =
      "bitsieve lines subtract shop.%1$s crm.%1$s --column email --column mail --rows";
  private static final String FIRST = "bitsieve lines distinct shop.%s --column address --rows";
  private static final String TOP = "bitsieve lines counts shop.%s --column address --top 20";
  private static final String OURS = " --memory 1G --scratch . -o out";

  /// How each peer reads a file, with no column parsed that need not be, and writes rows.
  private record Peers(String duckRead, String duckWrite, String polarsRead, String polarsWrite) {}

  private static final Map<String, Peers> PEERS =
      Map.of(
          "csv",
          new Peers(
              "read_csv('%s', all_varchar = true, header = true, delim = ',', quote = '\"')",
              "FORMAT csv", "pl.scan_csv('%s', infer_schema=False)", "sink_csv"),
          "jsonl",
          new Peers("read_ndjson('%s')", "FORMAT json", "pl.scan_ndjson('%s')", "sink_ndjson"),
          "parquet",
          new Peers("'%s'", "FORMAT csv", "pl.scan_parquet('%s')", "sink_csv"));

  private ExportBenchmarks() {}

  static void race(String format) throws Exception {
    try (var bench = new Workbench()) {
      write(ROWS, bench);
      if (!format.equals("csv")) {
        var convert = "COPY (FROM '%1$s.csv') TO '%1$s.%2$s' (FORMAT %3$s);";
        var kind = format.equals("jsonl") ? "json" : format;
        bench.shell(
            bench.peer("duckdb")
                + " -c "
                + Workbench.quoted(
                    convert.formatted("shop", format, kind)
                        + convert.formatted("crm", format, kind))
                + "; rm *.csv");
      }
      var peers = requireNonNull(PEERS.get(format));
      var shop = peers.duckRead.formatted("shop." + format);
      var crm = peers.duckRead.formatted("crm." + format);
      var frame = peers.polarsRead.formatted("shop." + format);
      var sink = "." + peers.polarsWrite + "('out', maintain_order=False)";

      new Race("Rows whose key the other lacks, of 2e7 a side, from " + format, 0)
          .add("bitsieve", bench.command(MISSING.formatted(format) + OURS))
          .add(
              "DuckDB",
              bench.duckDbProcess(
                  "SELECT shop.* FROM %s shop ANTI JOIN %s crm ON email = mail"
                      .formatted(shop, crm),
                  peers.duckWrite))
          .add(
              "Polars",
              bench.polars(
                  "%s.join(%s, left_on='email', right_on='mail', how='anti')"
                          .formatted(frame, peers.polarsRead.formatted("crm." + format))
                      + sink))
          .run(0, 3);
      new Race("The first row for each key, from " + format, 0)
          .add("bitsieve", bench.command(FIRST.formatted(format) + OURS))
          .add(
              "DuckDB",
              bench.duckDbProcess(
                  "SELECT * FROM %1$s WHERE id::BIGINT IN (SELECT min(id::BIGINT) FROM %1$s GROUP BY address)"
                      .formatted(shop),
                  peers.duckWrite))
          .add("Polars", bench.polars(frame + ".unique('address', keep='first')" + sink))
          .run(0, 3);
      new Race("The 20 most frequent keys, from " + format, 0)
          .add("bitsieve", bench.command(TOP.formatted(format) + OURS))
          .add(
              "DuckDB",
              bench.duckDbProcess(
                  "SELECT count(*) AS n, address FROM %s GROUP BY address ORDER BY n DESC LIMIT 20"
                      .formatted(shop),
                  "FORMAT csv, HEADER false, DELIMITER '\t'"))
          .add(
              "Polars",
              bench.polars(
                  frame
                      + ".group_by('address').len().top_k(20, by='len').select('len', 'address').sink_csv('out', separator='\\t', include_header=False)"))
          .run(0, 3);
    }
  }

  /// Each size is timed by itself, and its count is checked against what was planted.
  static void tenTimesTheRows() throws Exception {
    for (long rows : new long[] {ROWS / 2, 5 * ROWS}) {
      try (var bench = new Workbench()) {
        var pair = write(rows, bench);
        long planted =
            pair.missing().size().orElseThrow().lines()
                + pair.recased().size().orElseThrow().lines();
        for (var command : List.of(MISSING, FIRST, TOP)) {
          var line = command.formatted("csv") + OURS;
          new Race(line + ", on " + Quantities.count(rows, "row"), 0)
              .add("bitsieve", bench.command(line))
              .run(0, 1);
          if (command.equals(MISSING)
              && Long.parseLong(bench.shell("wc -l < out").strip()) != planted + 1) {
            throw new IllegalStateException("Not the " + planted + " rows that were planted");
          }
        }
      }
    }
  }

  private static ExportPair write(long rows, Workbench bench) {
    var pair = new ExportPair(rows, 10, 1);
    pair.writeTo(bench.file("shop.csv"), bench.file("crm.csv"));
    return pair;
  }
}
