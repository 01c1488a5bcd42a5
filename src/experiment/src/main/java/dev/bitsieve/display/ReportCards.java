package dev.bitsieve.display;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.shard.LinePlan;
import dev.bitsieve.shard.LineReport;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.markers.SeriesMarkers;

/// Cards of the plans and reports of set operations.
final class ReportCards {
  private static final int MAX_PLOTTED_SHARDS = 400;

  private ReportCards() {}

  static Card of(IntegerSets.Report report) {
    var card =
        Card.titled("Integers: " + report.operation())
            .figure("Values", Quantities.count(report.count()))
            .figure("Passes", Integer.toString(report.passes()))
            .figure("Time", Quantities.duration(report.time()));
    return withInputs(card, report.inputs())
        .with(
            new Card.Listing(
                report.first().stream().map(String::valueOf).toList(), report.count()));
  }

  static Card of(Membership membership) {
    var answers =
        membership.answers().entrySet().stream()
            .limit(50)
            .map(answer -> answer.getKey() + (answer.getValue() ? "  yes" : "  no"));
    return withInputs(
            Card.titled("Integers: contains").figure("Found", Quantities.count(membership.count())),
            List.of(membership.input()))
        .with(new Card.Listing(answers.toList(), membership.answers().size()));
  }

  static Card of(LinePlan plan) {
    return Card.titled("Plan")
        .figure("Passes", Integer.toString(plan.passes()))
        .figure("Shards a pass", Quantities.count(plan.shards()))
        .figure(
            "Scratch", plan.inMemory() ? "none" : "up to " + Quantities.bytes(plan.scratchBytes()))
        .figure(
            "Bloom filter",
            plan.filterBits() == 0 ? "none" : Quantities.bytes(plan.filterBits() / 8))
        .figure("Threads", Integer.toString(plan.threads()))
        .figure("Memory", Quantities.bytes(plan.memory()))
        .figure("Longest line", Quantities.bytes(plan.maxLineBytes()));
  }

  static Card of(LineReport report) {
    var card =
        Card.titled("Lines: " + report.operation())
            .figure("Result", Quantities.count(report.count(), "line"))
            .figure("Read", Quantities.count(report.linesRead(), "line"))
            .figure("Shards", Quantities.count(report.shards()))
            .figure("Levels on disk", Integer.toString(report.levels()))
            .figure("Passes", Integer.toString(report.passes()))
            .figure("Spilled", Quantities.bytes(report.bytesSpilled()))
            .figure("Peak memory", Quantities.bytes(report.peakMemory()))
            .figure("Time", Quantities.duration(report.time()));
    card =
        withInputs(card, report.inputs()).with("Time by phase: " + report.describePhases() + ".");
    return (report.levels() == 0 ? card : card.with(shardChart(report)))
        .with(new Card.Listing(report.preview(), report.count()));
  }

  private static Card withInputs(Card card, List<InputSummary> inputs) {
    return card.with(
        inputs.stream().map(InputSummary::toString).collect(Collectors.joining(". ", "", ".")));
  }

  /// With many shards, each point is the largest of its neighbours, so that none over the limit
  /// hides.
  private static XYChart shardChart(LineReport report) {
    int group = Math.ceilDiv(report.shards(), MAX_PLOTTED_SHARDS);
    double[] numbers =
        IntStream.range(0, Math.ceilDiv(report.shards(), group))
            .mapToDouble(i -> i * group)
            .toArray();
    double[] sizes =
        DoubleStream.of(numbers)
            .map(
                first ->
                    (double)
                        Collections.max(
                            report
                                .shardBytes()
                                .subList(
                                    (int) first, Math.min(report.shards(), (int) first + group))))
            .toArray();
    var chart =
        Charts.xy(
            "Shard sizes against the budget",
            Quantities.count(report.shards(), "shard"),
            "memory to join it",
            260);
    chart
        .getStyler()
        .setYAxisMin(0.0)
        .setYAxisTickLabelsFormattingFunction(bytes -> Quantities.bytes(Math.round(bytes)));
    chart
        .getStyler()
        .setXAxisTicksVisible(false)
        .setPlotGridVerticalLinesVisible(false); // shards have no order
    Charts.points(chart, "shard", numbers, sizes, 0).setMarker(SeriesMarkers.CIRCLE);
    double limit = (double) report.tableLimit();
    Charts.line(
        chart,
        "one thread's budget",
        new double[] {0, report.shards() - 1},
        new double[] {limit, limit},
        1);
    return chart;
  }
}
