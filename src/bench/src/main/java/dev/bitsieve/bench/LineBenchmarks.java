package dev.bitsieve.bench;

import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.job.Quantities;
import java.nio.file.Files;

/// The intersection of two files, as whole processes. We have 1 GB, and DuckDB the machine.
final class LineBenchmarks {
  private static final long QUERIES_IN_2_GB = 200_000_000;
  private static final String OURS = "bitsieve lines intersect a b -o out --scratch . --memory ";
  private static final String SORT = "sort -u -S 500000000b -T . --parallel " + Workbench.CORES;

  private static final LinePair URLS = LinePair.of(31_250_000, 0.1, 1).as(LineStyle.URLS);
  private static final String AS_LINES = "FORMAT csv, HEADER false, QUOTE ''";

  private LineBenchmarks() {}

  static void tenPercentShared() throws Exception {
    race("2 x 2 GB of 10-byte lines, 10% shared", LinePair.of(QUERIES_IN_2_GB, 0.1, 1));
    race("2 x 500 MB of 10-byte lines, 10% shared", LinePair.of(QUERIES_IN_2_GB / 4, 0.1, 1));
    race("2 x 2 GB of 64-byte URLs, 10% shared", URLS);
  }

  static void againstSort() throws Exception {
    try (var bench = new Workbench()) {
      write(URLS, bench);
      new Race("2 x 2 GB of 64-byte URLs, 10% shared, in 1 GB each", 0)
          .add("bitsieve", bench.command(OURS + "1G"))
          .add(
              "sort -u, both at once, into comm -12",
              bench.command("comm -12 <(" + SORT + " a) <(" + SORT + " b) > out"))
          .run(0, 3);
    }
  }

  static void otherShapes() throws Exception {
    race("2 x 2 GB of URLs, 90% shared", LinePair.of(31_250_000, 0.9, 1).as(LineStyle.URLS));
    race(
        "2 x 2 GB of URLs, each 10 times by Zipf's law",
        LinePair.of(3_125_000, 0.1, 1).as(LineStyle.URLS).repeatedByZipf(10));
    race("10 MB against 4 GB of URLs", LinePair.of(156_250, 62_500_000, 0.1, 1).as(LineStyle.URLS));
    race("2 x 50 MB of 10-byte lines", LinePair.of(5_000_000, 0.1, 1));
    race("2 x 50 MB of URLs", LinePair.of(781_250, 0.1, 1).as(LineStyle.URLS));
  }

  private static void race(String title, LinePair pair) throws Exception {
    try (var bench = new Workbench()) {
      write(pair, bench);
      var a = bench.table("a", "VARCHAR");
      var b = bench.table("b", "VARCHAR");
      new Race(title, 0)
          .add("bitsieve", bench.command(OURS + "1G"))
          .add("bitsieve --memory 8G", bench.command(OURS + "8G"))
          .add(
              "DuckDB INTERSECT",
              bench.duckDbProcess("SELECT v FROM " + b + " INTERSECT SELECT v FROM " + a, AS_LINES))
          .add(
              "DuckDB semi join",
              bench.duckDbProcess(
                  "SELECT DISTINCT v FROM " + b + " b SEMI JOIN " + a + " a USING (v)", AS_LINES))
          .run(0, 3);
    }
  }

  private static void write(LinePair pair, Workbench bench) {
    pair.a().writeTo(bench.file("a"));
    pair.b().writeTo(bench.file("b"));
  }

  /// Both sizes come from the generator, so that neither has the page cache to itself.
  static void tenTimesTheInput() throws Exception {
    try (var bench = new Workbench()) {
      var race = new Race("Ten times the input, in one pass", 0);
      for (long lines : new long[] {QUERIES_IN_2_GB / 2, 5 * QUERIES_IN_2_GB}) {
        race.add("2 x " + Quantities.bytes(10 * lines), generated(bench, lines));
      }
      race.run(0, 1);
    }
  }

  static void hundredGigabytes() throws Exception {
    try (var bench = new Workbench()) {
      new Race("2 x 100 GB, generated", 0)
          .add("bitsieve lines intersect", generated(bench, 10_000_000_000L))
          .run(0, 1);
    }
  }

  private static Race.Entrant generated(Workbench bench, long lines) {
    return counting(
        bench, "generate:n=" + lines + " generate:side=b,n=" + lines, LinePair.of(lines, 0.1, 1));
  }

  /// Real files, as large as leaves room for the shards of three passes.
  static void largestFiles() throws Exception {
    try (var bench = new Workbench()) {
      var pair =
          LinePair.of(Math.min(100_000_000_000L, bench.room() * 10 / 28) / 64, 0.1, 1)
              .as(LineStyle.URLS);
      write(pair, bench);
      bench.shell("sync");
      new Race("2 x " + Quantities.bytes(Files.size(bench.file("a"))) + " of URLs on disk", 0)
          .add("bitsieve lines intersect", counting(bench, "a b", pair))
          .run(0, 1);
    }
  }

  /// The result is only counted and summed, since it may not fit on the disk beside the shards.
  private static Race.Entrant counting(Workbench bench, String inputs, LinePair pair) {
    return clock -> {
      var line =
          "bitsieve lines intersect "
              + inputs
              + " --count --memory 1G --scratch . --scratch-limit "
              + bench.room();
      var output = clock.time(() -> bench.shell(line));
      if (!output.contains("checksum " + Long.toHexString(pair.shared().checksum()))) {
        throw new IllegalStateException("Not the generator's answer: " + output);
      }
      return new Race.Note("the generator's checksum", output.lines().toList().getLast());
    };
  }
}
