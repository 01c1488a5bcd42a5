package dev.bitsieve.bench;

import java.util.List;
import java.util.Map;

/// Every command on [Samples]: as a process, as a call in a running JVM (which is what a magic or a
/// cell makes), and beside DuckDB and the cost of just reading the input.
final class CommandBenchmarks {
  private static final String ONCE = "SELECT v FROM %s GROUP BY v HAVING count(*) = 1";
  private static final String DISTINCT = "SELECT DISTINCT v FROM %s";
  private static final Map<String, String> QUERIES =
      Map.of(
          "once", ONCE,
          "distinct", DISTINCT,
          "intersect", "SELECT v FROM %s INTERSECT SELECT v FROM %s",
          "subtract", "SELECT v FROM %s EXCEPT SELECT v FROM %s",
          "union", "SELECT v FROM %s UNION SELECT v FROM %s");

  private CommandBenchmarks() {}

  static void ints() throws Exception {
    raceAll(
        """
        ints once tiny
        ints once million
        ints once random
        ints distinct random
        ints intersect random others
        ints subtract random others
        ints union random others
        ints once sorted
        ints once clustered
        ints once equal
        ints once addresses
        ints once random.crlf
        ints once random.gz
        ints once - < random
        ints once table --column id
        ints once random --threads 1
        ints once random --memory 256M
        ints contains random 7
        generate ints --n 2e7
        """);
  }

  static void lines() throws Exception {
    raceAll(
        """
        lines once tiny
        lines once million
        lines once words
        lines distinct words
        lines intersect words more-words
        lines subtract words more-words
        lines union words more-words
        lines distinct short
        lines distinct long
        lines distinct non-ascii
        lines distinct equal
        lines distinct words.crlf
        lines distinct words.utf16
        lines distinct words.gz
        lines distinct - < words
        lines distinct table --column name
        lines distinct words --threads 1
        lines distinct words --memory 128M
        generate lines --n 2e7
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
        bloom build words --n 7e6 --p 0.5 -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --p 1e-9 -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --filter blocked -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --filter counting -o filter
        bloom query filter more-words
        bloom build words --filter growing -o filter
        bloom query filter more-words
        bloom build words --filter fuse -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --format guava -o filter
        bloom query filter more-words
        bloom build words --n 7e6 --format parquet -o filter
        bloom query filter more-words
        bloom build random --n 2e7 --keys integer -o filter
        bloom query filter others
        bloom info filter
        bloom size --n 1e9 --p 1e-6
        bloom sweep million --p 0.01
        """);
  }

  private static void raceAll(String commands) throws Exception {
    try (var bench = new Workbench()) {
      for (var command : commands.lines().toList()) {
        race(command, bench);
      }
    }
  }

  private static void race(String command, Workbench bench) throws Exception {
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
    }
    var query = QUERIES.get(words.get(1));
    // DuckDB reads neither UTF-16 with a byte order mark nor addresses without an extension.
    if (query != null && !command.matches(".*(utf16|addresses).*")) {
      var tables = inputs.stream().map(input -> table(input, words, bench));
      race.add(
          "DuckDB, in a running JVM",
          bench.duckDb(
              "8GB",
              words.contains("--threads") ? 1 : Workbench.CORES,
              query.formatted(tables.toArray())));
    }
    if (!inputs.isEmpty()) {
      var count = command.contains(".gz") ? "gzip -cd %s | wc -l" : "wc -l %s";
      race.yardstick(
          "just counting the lines", () -> bench.shell(count.formatted(String.join(" ", inputs))));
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
