package dev.bitsieve.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Panels;
import dev.bitsieve.input.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tech.tablesaw.api.Table;

class SweepTest {
  private static double coverage(Table table) {
    return table.stream()
            .filter(row ->
                row.getDouble("low") <= row.getDouble("theory")
                    && row.getDouble("theory") <= row.getDouble("high"))
            .count()
        / (double) table.rowCount();
  }

  /// With 400 intervals, coverage has a standard deviation of 1.1%.
  @ParameterizedTest
  @CsvSource({
    "classic, 64, 8, 40, 40000",
    "classic, 1000, 100, 16, 100000",
    "classic, 20000, 2000, 16, 20000",
    "blocked, 2048, 200, 30, 100000",
    "classic, 100000, 10000, 1, 50000",
    "counting, 1000, 100, 16, 20000",
    "growing, 6000, 400, 16, 20000",
    "cuckoo, 3000, 300, 2, 20000",
    "fuse, 3000, 300, 2, 20000",
    "ribbon, 2000, 300, 2, 20000"
  })
  void intervalsCoverTheExactRateAboutNineteenTimesInTwenty(
      String filter, long m, long n, int trials, long probes) {
    double covered =
        IntStream.range(0, 400)
            .mapToDouble(seed ->
                coverage(
                    Sweep.bloom()
                        .filter(filter)
                        .m(m)
                        .n(n)
                        .trials(trials)
                        .probes(probes)
                        .seed(seed)
                        .run()
                        .table()))
            .average()
            .orElseThrow();
    assertThat(covered).isBetween(0.91, 0.99);
  }

  @Test
  void everyFilterMatchesItsTheoryToTheStatedPrecision() {
    var table = Sweep.bloom().filter("all").bitsPerKey(8, 12, 16).n(20_000).run().table();
    assertThat(table.columnNames())
        .containsExactly(
            "filter",
            "n",
            "m",
            "k",
            "trials",
            "probes",
            "false_positives",
            "measured",
            "low",
            "high",
            "theory",
            "implied",
            "verdict",
            "probes_needed",
            "bytes",
            "build_ns",
            "lookup_ns");
    assertThat(table.rowCount()).isEqualTo(3 * FilterType.values().length);
    for (var row : table) {
      assertThat(row.getDouble("measured"))
          .as(row.getString("filter"))
          .isCloseTo(row.getDouble("theory"), withinPercentage(15));
      assertThat(row.getDouble("implied")).isCloseTo(row.getDouble("theory"), withinPercentage(5));
      assertThat(row.getString("verdict")).isEqualTo("agrees");
      assertThat(List.of(row.getDouble("build_ns"), row.getDouble("lookup_ns")))
          .allMatch(nanos -> nanos > 0);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.01})
  void aFilterThatIsSizedForARateKeepsToIt(double rate) {
    var table = Sweep.bloom().filter("all").p(rate).n(5000).run().table();
    assertThat(table.rowCount()).isEqualTo(FilterType.values().length);
    for (var row : table) {
      assertThat(row.getDouble("theory")).isBetween(rate / 10, rate);
      assertThat(row.getDouble("measured")).isLessThan(1.1 * rate);
    }
    assertThatThrownBy(() -> Sweep.bloom().p(rate).m(100).run()).hasMessageContaining("Give p");
  }

  @Test
  void theSameSeedGivesTheSameTableOnAnyThreads() {
    IntFunction<String> csv =
        threads ->
            Sweep.bloom()
                .filter("all")
                .hashing("default,double,textbook")
                .k("2..4")
                .n(3000)
                .probes(20_000)
                .threads(threads)
                .run()
                .table()
                .removeColumns("build_ns", "lookup_ns")
                .printAll();
    assertThat(csv.apply(5)).isEqualTo(csv.apply(1)).contains("classic/textbook");
  }

  @Test
  void aFilesRepeatsDoNotCountAndItsProbesAreAbsent() {
    var keys = Lines.of(IntStream.range(0, 3000).mapToObj(i -> "key" + i % 1000).toList());
    var row = Sweep.bloom().keys(keys).bitsPerKey(100).probes(100_000).run().table().row(0);
    assertThat(List.of(row.getLong("n"), row.getLong("false_positives")))
        .containsExactly(1000L, 0L);
    assertThatThrownBy(() -> Sweep.bloom().keys(keys).n(1001).run())
        .hasMessageContaining("only 1,000 different keys");
  }

  @ParameterizedTest
  @CsvSource({"7, 10", "20, 60", "1..12, '1,8,60'"})
  void everyChartDrawsEvenForOnePointOrNoFalsePositive(
      String k, String bitsPerKey, @TempDir Path folder) throws IOException {
    var result = Sweep.bloom().k(k).bitsPerKey(bitsPerKey).n(1000).probes(5000).trials(8).run();
    for (var chart :
        List.of(
            result.chart(),
            result.againstM(),
            result.againstN(),
            result.heatMap(),
            result.measuredOverTheory(),
            result.spaceAgainstRate(),
            result.speedAgainstRate())) {
      assertThat(Charts.picture(chart).png().length).isBetween(5000, 300_000);
    }
    boolean hasBound =
        result.againstK().getSeriesCollection().stream()
            .anyMatch(series -> series.getName().endsWith("upper bound"));
    assertThat(hasBound).isEqualTo(bitsPerKey.contains("60"));
    result.writeTo(folder.resolve("chart.svg"));
    assertThat(folder.resolve("chart.svg"))
        .content(UTF_8)
        .contains("n = 1,000</text", "theory (lines)</text", ">0.001</text");
    result.writeTo(folder.resolve("chart.pdf"));
    assertThat(Files.readAllBytes(folder.resolve("chart.pdf"))).startsWith("%PDF".getBytes(UTF_8));
  }

  @Test
  void whatCannotBeSweptIsRefused() {
    assertThatThrownBy(() -> Sweep.bloom().n("1..1e9")).hasMessageContaining("step");
    assertThatThrownBy(() -> Sweep.bloom().k("0..3")).hasMessageContaining("from 1 to 255");
    assertThatThrownBy(() -> Sweep.bloom().n(1).m(1).bitsPerKey(1).run())
        .hasMessageContaining("only two");
    assertThatThrownBy(() -> Sweep.bloom().n("1e12").m(1000).run())
        .hasMessageContaining("limit of n");
    assertThatThrownBy(() -> Sweep.bloom().n("1e9").trials(100_000).run())
        .hasMessageContaining("1e13");
    assertThatThrownBy(() -> Sweep.bloom().filter("blocked").k("4..8").run())
        .hasMessageContaining("is fixed");
    assertThatThrownBy(() -> Sweep.bloom().filter("fuse").hashing("double").run())
        .hasMessageContaining("Only a classic");
  }

  @Test
  void tooFewProbesNeverCountAsAgreement() {
    var result = Sweep.bloom().n(1000).p(1e-9).filter("classic,cuckoo,fuse").probes(100_000).run();
    assertThat(result.table().stringColumn("verdict").asList()).containsOnly("untested");
    assertThat(result.table().longColumn("probes_needed").asList())
        .allMatch(probes -> probes >= 3e10);
    assertThat(result.toString()).contains("3 untested", "e10 probes").doesNotContain("agree");
  }

  @Test
  void aGivenKIsSizedForTheRate() {
    var table = Sweep.bloom().n(1000).p(0.01).k(1, 3).probes(1000).run().table();
    assertThat(table.doubleColumn("theory").asList())
        .allMatch(rate -> rate > 0.0099 && rate <= 0.01);
  }

  @Test
  void theBestOfEachSizeIsNamed() {
    var byK =
        Sweep.bloom()
            .k("1..12")
            .bitsPerKey(4, 10)
            .n(5000)
            .filter("classic,counting")
            .probes(10_000)
            .run();
    assertThat(byK.best().intColumn("k").asList()).containsExactly(3, 7);
    assertThat(byK.toString()).contains("10 bits a key: classic with k = 7");
    var byKind = Sweep.bloom().filter("all").p(0.01).n(20_000).probes(10_000).run();
    assertThat(byKind.best().stringColumn("filter").asList()).containsExactly("ribbon");
  }

  @Test
  void eachFilterIsDrawnAtItsRealSize() {
    var result = Sweep.bloom().filter("classic,counting").p(0.01).n(20_000).probes(10_000).run();
    for (var chart : List.of(result.againstM(), result.spaceAgainstRate())) {
      assertThat(
              chart.getSeriesCollection().stream()
                  .filter(series -> series.getName().matches("classic|counting"))
                  .map(series -> Math.round(series.getXData()[0])))
          .containsExactly(10L, 38L);
    }
  }

  @Test
  void kMAndNTogetherAreSmallMultiples() {
    var chart =
        Sweep.bloom()
            .k("1..6")
            .bitsPerKey(4, 8, 12)
            .n(100, 1000)
            .probes(2000)
            .trials(8)
            .run()
            .chart();
    assertThat(((Panels) chart).panels())
        .extracting(panel -> panel.getTitle())
        .containsExactly("n = 100", "n = 1,000");
    assertThat(chart.getTitle()).endsWith("against k: classic");
  }
}
