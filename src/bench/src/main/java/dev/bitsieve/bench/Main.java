package dev.bitsieve.bench;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/// Runs benchmarks by name, each in a JVM of its own, so that none shapes another's compiled code.
public final class Main {
  private interface Work {
    void run() throws Exception;
  }

  /// @param byDefault false for those that take long or need much memory or disk
  private record Benchmark(String name, boolean byDefault, String heap, Work work) {}

  private static final List<Benchmark> ALL =
      List.of(
          new Benchmark("fill", true, "6g", BitmapBenchmarks::fill),
          new Benchmark("fill-shapes", true, "6g", BitmapBenchmarks::fillShapes),
          new Benchmark("once", true, "6g", BitmapBenchmarks::once),
          new Benchmark("ints", true, "1g", BitmapBenchmarks::onceInText),
          new Benchmark("bitmap-ops", true, "6g", BitmapBenchmarks::wholeBitmaps),
          new Benchmark("save", true, "6g", BitmapBenchmarks::saveAndLoad),
          new Benchmark("roaring", true, "6g", RoaringBenchmark::read),
          new Benchmark("bloom-small", true, "2g", () -> FilterBenchmarks.longs(500_000)),
          new Benchmark("bloom-large", true, "6g", () -> FilterBenchmarks.longs(100_000_000)),
          new Benchmark("bloom-boost", true, "6g", BoostBenchmark::run),
          new Benchmark("bloom-kinds", true, "3g", () -> FilterBenchmarks.kinds(5_000_000)),
          new Benchmark("bloom-cuckoo", true, "2g", () -> FilterBenchmarks.cuckoo(5_000_000)),
          new Benchmark("bloom-ribbon", true, "2g", () -> FilterBenchmarks.ribbon(5_000_000)),
          new Benchmark("bloom-upkeep", true, "2g", UpkeepBenchmarks::run),
          new Benchmark("bloom-scalar", true, "2g", () -> FilterBenchmarks.longs(500_000)),
          new Benchmark("bloom-strings-small", true, "2g", () -> FilterBenchmarks.strings(500_000)),
          new Benchmark(
              "bloom-strings-large", false, "14g", () -> FilterBenchmarks.strings(100_000_000)),
          new Benchmark("single", true, "2g", SingleCalls::run),
          new Benchmark("sweep", true, "2g", SweepBenchmark::run),
          new Benchmark("commands-ints", false, "4g", CommandBenchmarks::ints),
          new Benchmark("commands-lines", false, "4g", CommandBenchmarks::lines),
          new Benchmark("commands-bloom", false, "4g", CommandBenchmarks::filters),
          new Benchmark("spark", false, "1g", SparkBenchmarks::run),
          new Benchmark("lines", true, "1g", LineBenchmarks::tenPercentShared),
          new Benchmark("lines-shapes", true, "1g", LineBenchmarks::otherShapes),
          new Benchmark("lines-sort", false, "1g", LineBenchmarks::againstSort),
          new Benchmark("exports", true, "1g", () -> ExportBenchmarks.race("csv")),
          new Benchmark("exports-json", false, "1g", () -> ExportBenchmarks.race("jsonl")),
          new Benchmark("exports-parquet", false, "1g", () -> ExportBenchmarks.race("parquet")),
          new Benchmark("exports-scale", false, "1g", ExportBenchmarks::tenTimesTheRows),
          new Benchmark("lines-scale", false, "1g", LineBenchmarks::tenTimesTheInput),
          new Benchmark("lines-disk", false, "1g", LineBenchmarks::largestFiles),
          new Benchmark("lines-100gb", false, "1g", LineBenchmarks::hundredGigabytes));

  private Main() {}

  public static void main(String[] names) throws Exception {
    var chosen =
        names.length == 0
            ? ALL.stream().filter(Benchmark::byDefault).toList()
            : Stream.of(names).map(Main::named).toList();
    if (Boolean.getBoolean("bitsieve.bench.forked")) {
      chosen.getFirst().work.run();
      return;
    }
    System.out.printf(
        "Java %s, %d cores. The ratio is each time over the first.%n",
        Runtime.version(), Workbench.CORES);
    for (var benchmark : chosen) {
      var command = new ArrayList<String>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(
          List.of(
              "-Xms" + benchmark.heap,
              "-Xmx" + benchmark.heap,
              "-XX:+AlwaysPreTouch",
              "-Dbitsieve.bench.forked=true"));
      if (!benchmark.name.equals("bloom-scalar")) {
        command.add("--add-modules=jdk.incubator.vector");
      }
      var classPath = System.getProperty("java.class.path");
      if (benchmark.name.equals("spark")) {
        classPath =
            Workbench.ROOT.resolve("src/bench/target/quick/for-spark/*")
                + File.pathSeparator
                + classPath;
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
      }
      command.addAll(List.of("-cp", classPath, Main.class.getName(), benchmark.name));
      if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
        System.exit(1);
      }
    }
  }

  private static Benchmark named(String name) {
    var found = ALL.stream().filter(benchmark -> benchmark.name.equals(name)).findAny();
    if (found.isEmpty()) {
      System.err.println(
          "There is no benchmark '"
              + name
              + "'. Choose from "
              + ALL.stream().map(Benchmark::name).toList()
              + ".");
      System.exit(2);
    }
    return found.orElseThrow();
  }
}
