package dev.bitsieve.bench;

import java.util.List;
import java.util.Map;

/// Every command on [Samples]: as a process, as a call in a running JVM and as a magic, some as a
/// cell too, and beside DuckDB.
final class CommandBenchmarks {
  private static final String ONCE = "SELECT v FROM %s GROUP BY v HAVING count(*) = 1";
  private static final String DISTINCT = "SELECT DISTINCT v FROM %s";
  private static final Map<String, String> QUERIES =
      Map.of(
          "once",
          ONCE,
          "distinct",
          DISTINCT,
          "repeated",
          "SELECT v FROM %s GROUP BY v HAVING count(*) > 1",
          "counts",
          "SELECT count(*) || chr(9) || v FROM %s GROUP BY v",
          "intersect",
          "SELECT v FROM %s INTERSECT SELECT v FROM %s",
          "union",
          "SELECT v FROM %s UNION SELECT v FROM %s");

  /// The cells that do what some commands do.
  private static final Map<String, String> CELLS =
      Map.of(
          "ints once tiny", "IntegerSets.once(Integers.of(Path.of(\"tiny\")))",
          "ints once random", "IntegerSets.once(Integers.of(Path.of(\"random\")))",
          "lines once million", "LineSets.once(Lines.of(\"million\"))",
          "lines counts words", "LineSets.counts(Lines.of(\"words\"))",
          "lines union words more-words",
              "LineSets.union(Lines.of(\"words\"), Lines.of(\"more-words\"))",
          "lines distinct table --column name --rows",
              "LineSets.distinct(Lines.of(\"table\").column(\"name\")).rows()");

  private CommandBenchmarks() {}

  static void ints() throws Exception {
    raceAll(
        """
        ints once tiny
        ints once random
        ints repeated clustered
        ints intersect random others
        ints once sorted
        ints once equal
        ints once addresses
        ints once random.gz
        ints once random.zst
        ints once - < random
        ints once table --column id
        ints contains random 7
        """);
  }

  static void lines() throws Exception {
    raceAll(
        """
        lines once tiny
        lines once million
        lines distinct million.xz
        lines distinct million.bz2
        lines distinct million.lz4
        lines distinct words
        lines distinct words --ignore-case
        lines distinct words --ordered
        lines repeated words
        lines counts words
        lines intersect words more-words
        lines overlap words more-words
        lines union words more-words
        lines distinct short
        lines distinct long
        lines distinct non-ascii
        lines distinct equal
        lines distinct words.utf16
        lines distinct words.zst
        lines distinct - < words
        lines distinct table --column name
        lines distinct table --column name --rows
        lines distinct words --memory 128M
        """);
  }

  /// A query asks the filter that the line above it built.
  static void filters() throws Exception {
    raceAll(
        """
        bloom build tiny -o filter
        bloom query filter tiny
        bloom build words -o filter
        bloom build words --n 7e6 -o filter
        bloom query filter more-words
        bloom merge filter filter -o filter
        bloom build words --n 7e6 --filter blocked -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --filter counting -o filter
        bloom query filter more-words
        bloom build words --filter growing -o filter
        bloom query filter more-words
        bloom build words --filter fuse -o filter
        bloom query filter more-words
        bloom build words --filter cuckoo -o filter
        bloom query filter more-words
        bloom build words --filter ribbon -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --format guava -o filter
        bloom query filter more-words --keys text
        bloom build words --n 7e6 --format parquet -o filter
        bloom query filter more-words --keys text
        bloom build random --n 2e7 --keys integer -o filter
        bloom query filter others
        bloom info filter
        bloom size --n 1e9 --p 1e-6
        bloom sweep million --p 0.01
        """);
  }

  private static void raceAll(String commands) throws Exception {
    try (var bench = new Workbench();
        var kernel = new Kernel(bench)) {
      for (var command : commands.lines().toList()) {
        race(command, bench, kernel);
      }
    }
  }

  private static void race(String command, Workbench bench, Kernel kernel) throws Exception {
    var line =
        command.matches("(ints|lines|generate|bloom query) .*") ? command + " -o out" : command;
    var words = List.of(line.split(" "));
    var inputs = words.stream().filter(Samples::has).toList();
    for (var input : inputs) {
      Samples.write(input, bench);
    }
    var race = new Race(command, 0).add("command line", bench.command("bitsieve " + line));
    if (!words.contains("<")) {
      race.add(
          "in a running JVM",
          bench.call(words.stream().map(word -> resolve(word, bench)).toList()));
      race.add("as a magic", kernel.cell("%" + line));
    }
    if (CELLS.containsKey(command)) {
      race.add("as a cell", kernel.cell(CELLS.get(command) + ".writeTo(Path.of(\"out\"))"));
    }
    var query = QUERIES.get(words.get(1));
    // DuckDB has no way, or no like way, to do these.
    if (query != null
        && !command.matches(".*(utf16|addresses|xz|bz2|lz4|ignore-case|ordered|rows).*")) {
      var tables = inputs.stream().map(input -> table(input, words, bench));
      race.add(
          "DuckDB, in a running JVM",
          bench.duckDb(
              "8GB",
              words.contains("--threads") ? 1 : Workbench.CORES,
              query.formatted(tables.toArray())));
    }

    race.run(0, 3);
  }

  private static String resolve(String word, Workbench bench) {
    return Samples.has(word) || word.equals("out") || word.equals("filter")
        ? bench.file(word).toString()
        : word;
  }

  private static String table(String input, List<String> words, Workbench bench) {
    int option = words.indexOf("--column");
    return option < 0
        ? bench.table(input, words.getFirst().equals("ints") ? "UINTEGER" : "VARCHAR")
        : "(SELECT %s AS v FROM read_csv(%s))".formatted(words.get(option + 1), bench.sql(input));
  }
}
