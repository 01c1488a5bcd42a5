package dev.bitsieve.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.display.Card;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Shown;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.internal.chart.Axis;
import dev.bitsieve.sweep.internal.chart.RateCharts;
import dev.bitsieve.sweep.internal.chart.RateHeatMap;
import dev.bitsieve.sweep.internal.chart.TradeOffCharts;
import dev.bitsieve.sweep.internal.trial.Best;
import dev.bitsieve.sweep.internal.trial.Measurement;
import dev.bitsieve.sweep.internal.trial.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.internal.chartpart.IChart;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.numbers.LongColumnType;

/// The rates that a [Sweep] measured, as a table and as charts.
///
/// In the charts, lines are theory and points are measurements with 95% intervals. A setting with
/// no false positive shows as a downward triangle at its upper bound.
public final class SweepResult implements Shown {
  private static final int MAX_BEST_IN_WORDS = 8;

  private final List<Measurement> rows;
  private final List<String> inputs;
  private final @Nullable ChartType chosen;

  SweepResult(List<Measurement> rows, List<String> inputs, @Nullable ChartType chosen) {
    this.rows = rows;
    this.inputs = inputs;
    this.chosen = chosen;
  }

  /// One row a setting. `probes` is the total over all trials, and `low` and `high` bound the mean
  /// rate with 95% confidence.
  public Table table() {
    return tableOf("Sweep", rows);
  }

  /// The rows of [#table()] that are best for each n and size: for a rate the smallest that meets
  /// it, and for a number of bits the lowest rate within them. A rate is the theory's unless the
  /// measurement refutes that.
  public Table best() {
    return tableOf("The best for each size", Best.ofEachSize(rows));
  }

  private static Table tableOf(String name, List<Measurement> rows) {
    var columns = new Tabulation<>(rows);
    return Table.create(
        name,
        columns.text("filter", row -> row.setting().name()),
        columns.longs("n", row -> row.setting().n()),
        columns.longs("m", row -> row.setting().shape().m()),
        IntColumn.create("k", rows.stream().mapToInt(row -> row.setting().shape().k())),
        IntColumn.create("trials", rows.stream().mapToInt(row -> row.effort().trials())),
        columns.longs("probes", row -> row.effort().probes()),
        columns.longs("false_positives", Measurement::falsePositives),
        columns.doubles("measured", Measurement::measured),
        columns.doubles("low", row -> row.interval().low()),
        columns.doubles("high", row -> row.interval().high()),
        columns.doubles("theory", Measurement::theory),
        columns.doubles("implied", Measurement::implied),
        columns.text("verdict", row -> row.verdict().toString()),
        columns.longs("probes_needed", SweepResult::probesNeeded),
        columns.longs("bytes", Measurement::bytes),
        columns.rounded("build_ns", Measurement::buildNanos),
        columns.rounded("lookup_ns", Measurement::lookupNanos));
  }

  private static long probesNeeded(Measurement row) {
    return row.verdict() == Verdict.UNTESTED
        ? (long) Verdict.probesToTest(row.theory())
        : LongColumnType.missingValueIndicator();
  }

  /// The chart that the sweep was told to draw, or else the one that suits what it varies.
  public IChart chart() {
    return chart(chosen == null ? Axis.suitingChart(rows) : chosen);
  }

  /// A chart with more lines than can be told apart is drawn as small multiples.
  public IChart chart(ChartType type) {
    return switch (type) {
      case K -> RateCharts.rates(rows, Axis.K);
      case M -> RateCharts.rates(rows, Axis.SIZE);
      case N -> RateCharts.rates(rows, Axis.N);
      case HEAT -> heatMap();
      case SPACE -> spaceAgainstRate();
      case SPEED -> speedAgainstRate();
      case RATIO -> measuredOverTheory();
    };
  }

  /// With the best k of each line marked.
  public XYChart againstK() {
    return RateCharts.rate(rows, Axis.K);
  }

  /// Against the bits that a filter takes or, if the sweep was not given m, bits a key.
  public XYChart againstM() {
    return RateCharts.rate(rows, Axis.SIZE);
  }

  /// With the capacity that suits each line's m and k marked.
  public XYChart againstN() {
    return RateCharts.rate(rows, Axis.N);
  }

  /// The measured rate for each k and m/n, of the first filter.
  public HeatMapChart heatMap() {
    return RateHeatMap.of(rows);
  }

  /// Each measurement divided by its theory, which shows small departures.
  public XYChart measuredOverTheory() {
    return RateCharts.ratio(rows, Axis.mostVaried(rows));
  }

  /// The bits a key that each filter needs for a rate, beside the least that any filter could.
  public XYChart spaceAgainstRate() {
    return TradeOffCharts.space(rows);
  }

  /// The time of a lookup on one thread.
  public XYChart speedAgainstRate() {
    return TradeOffCharts.speed(rows);
  }

  /// The table as CSV.
  public String csv() {
    return Tabulation.text(table(), ',');
  }

  /// Checks that [#writeTo] could write `file`, and says whether it would take the chart.
  public static boolean takesChart(Path file) {
    var format = outputNamed(file).format();
    return format != FileFormat.CSV && format != FileFormat.TSV && format != FileFormat.TEXT;
  }

  private static OutputFile outputNamed(Path file) {
    return OutputFile.of(
        file,
        FileFormat.CSV,
        FileFormat.TSV,
        FileFormat.TEXT,
        FileFormat.PNG,
        FileFormat.SVG,
        FileFormat.PDF);
  }

  /// Writes the table to a `.csv` or `.tsv` file, or [#chart()] to a `.png`, `.svg` or `.pdf` file.
  public void writeTo(Path file) {
    if (takesChart(file)) {
      Charts.save(chart(), file);
    } else {
      var output = outputNamed(file);
      var text = Tabulation.text(table(), output.format() == FileFormat.TSV ? '\t' : ',');
      output.write(out -> out.write(text.getBytes(UTF_8)));
    }
  }

  /// Such as `46 agree, 2 untested`.
  private String verdicts() {
    var counts =
        rows.stream()
            .collect(
                Collectors.groupingBy(Measurement::verdict, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(each ->
            each.getValue()
                + " "
                + (each.getKey() == Verdict.AGREES && each.getValue() > 1
                    ? "agree"
                    : each.getKey()))
        .collect(Collectors.joining(", "));
  }

  private Optional<String> untested() {
    var needs =
        rows.stream()
            .filter(row -> row.verdict() == Verdict.UNTESTED)
            .mapToDouble(row -> Verdict.probesToTest(row.theory()))
            .summaryStatistics();
    if (needs.getCount() == 0) {
      return Optional.empty();
    }
    var least = String.format(Locale.ROOT, "%.1e", 1.05 * needs.getMin()).replaceAll("e\\+0?", "e");
    return Optional.of(
        "An untested setting had too few probes to show its rate. "
            + (needs.getMin() > Sweep.MAX_PROBES
                ? "No sweep can make enough."
                : "It takes %s%s; see probes_needed."
                    .formatted(
                        needs.getMax() > needs.getMin() ? "from " : "",
                        Caller.terms("--probes " + least, least + " probes"))));
  }

  private List<String> bestInWords() {
    var best = Best.ofEachSize(rows);
    if (best.size() == rows.size() || best.size() > MAX_BEST_IN_WORDS) {
      return List.of();
    }
    return best.stream()
        .map(row ->
            "Best for n = %s and %s: %s%s, %s in %s."
                .formatted(
                    Quantities.count(row.setting().n()),
                    Axis.SIZE.label(row),
                    row.setting().name(),
                    row.setting().contender().type().takesK()
                        ? " with k = " + row.setting().shape().k()
                        : "",
                    Quantities.rate(row.credibleRate()),
                    Quantities.bytes(row.bytes())))
        .toList();
  }

  @Override
  public Card card() {
    var card =
        Card.titled("Sweep")
            .figure("Settings", Quantities.count(rows.size()))
            .figure(
                "Filters built",
                Quantities.count(rows.stream().mapToLong(row -> row.effort().trials()).sum()))
            .figure(
                "Probes",
                Quantities.count(rows.stream().mapToLong(row -> row.effort().probes()).sum()))
            .figure("Against theory", verdicts())
            .with(chart());
    for (var sentence :
        Stream.of(inputs, bestInWords(), untested().stream().toList())
            .flatMap(List::stream)
            .toList()) {
      card = card.with(sentence);
    }
    int sizes = Best.ofEachSize(rows).size();
    return (sizes > MAX_BEST_IN_WORDS && sizes < rows.size()
        ? card.with("The best for each size:").with(best())
        : card.with(table()));
  }

  @Override
  public String toString() {
    var summary =
        "Sweep of %s against theory: %s."
            .formatted(Quantities.count(rows.size(), "setting"), verdicts());
    return Stream.of(inputs, List.of(summary), untested().stream().toList(), bestInWords())
        .flatMap(List::stream)
        .collect(Collectors.joining("\n"));
  }
}
