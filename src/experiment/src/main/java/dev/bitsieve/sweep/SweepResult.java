package dev.bitsieve.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.display.Card;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Shown;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.XYChart;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/// The rates that a [Sweep] measured, as a table and as charts.
///
/// In the charts, lines are theory and points are measurements with 95% intervals. A setting with
/// no false positive shows as a downward triangle at its upper bound.
public final class SweepResult implements Shown {
  private final List<Measurement> rows;

  private final Trials trials;

  SweepResult(List<Measurement> rows, Trials trials) {
    this.trials = trials;
    this.rows = rows;
  }

  /// One row a setting. `probes` is the total over all trials, and `low` and `high` bound the mean
  /// rate with 95% confidence.
  public Table table() {
    return Table.create(
        "Sweep",
        StringColumn.create("filter", rows.stream().map(row -> row.setting().filterName())),
        longs("n", row -> row.setting().n()),
        longs("m", row -> row.setting().shape().m()),
        IntColumn.create("k", rows.stream().mapToInt(row -> row.setting().shape().k())),
        IntColumn.create("trials", rows.stream().mapToInt(row -> row.effort().trials())),
        longs("probes", row -> row.effort().probes()),
        longs("false_positives", Measurement::falsePositives),
        doubles("measured", Measurement::measured),
        doubles("low", row -> row.interval().low()),
        doubles("high", row -> row.interval().high()),
        doubles("theory", Measurement::theory));
  }

  private LongColumn longs(String name, ToLongFunction<Measurement> value) {
    return LongColumn.create(name, rows.stream().mapToLong(value));
  }

  private DoubleColumn doubles(String name, ToDoubleFunction<Measurement> value) {
    return DoubleColumn.create(name, rows.stream().mapToDouble(value));
  }

  /// The rate against whichever of k, m and n has the most values.
  public XYChart chart() {
    return RateCharts.rate(rows, Axis.mostVaried(rows));
  }

  /// With the best k of each line marked.
  public XYChart againstK() {
    return RateCharts.rate(rows, Axis.K);
  }

  /// Against m or, if the sweep was given those, bits a key.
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

  /// The time of a lookup on one thread. It is measured now, which takes a few seconds.
  public XYChart speedAgainstRate() {
    return TradeOffCharts.speed(rows, row -> trials.lookupNanos(row.setting()));
  }

  /// The table as CSV.
  public String csv() {
    var text = new StringWriter();
    table().write().csv(text);
    return text.toString();
  }

  /// Writes the table to a `.csv` file, or [#chart()] to a `.png` or `.svg` file.
  public void writeTo(Path file) {
    if (file.toString().matches("(?i).*\\.(png|svg)")) {
      Charts.save(chart(), file);
    } else {
      OutputFile.of(file, FileFormat.CSV).write(out -> out.write(csv().getBytes(UTF_8)));
    }
  }

  private long covered() {
    return rows.stream()
        .filter(
            row -> row.interval().low() <= row.theory() && row.theory() <= row.interval().high())
        .count();
  }

  @Override
  public Card card() {
    return Card.titled("Sweep")
        .figure("Settings", Quantities.count(rows.size()))
        .figure(
            "Filters built",
            Quantities.count(rows.stream().mapToLong(row -> row.effort().trials()).sum()))
        .figure(
            "Probes", Quantities.count(rows.stream().mapToLong(row -> row.effort().probes()).sum()))
        .figure("Theory inside the 95% interval", covered() + " of " + rows.size())
        .with(chart())
        .with(table());
  }

  @Override
  public String toString() {
    return "Sweep of %s; theory lies inside %d of the 95%% intervals"
        .formatted(Quantities.count(rows.size(), "setting"), covered());
  }
}
