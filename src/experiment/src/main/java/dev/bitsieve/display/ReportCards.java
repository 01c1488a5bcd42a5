package dev.bitsieve.display;

import dev.bitsieve.bitmap.IntegerReport;
import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Overlap;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Report;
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

  static Card of(Membership membership) {
    var answers =
        membership.answers().stream()
            .limit(50)
            .map(answer -> answer.asked() + "  " + answer.word());
    return withInputs(
            Card.titled("Integers: contains").figure("Found", Quantities.count(membership.count())),
            List.of(membership.input()))
        .with(new Card.Listing(answers.toList(), membership.answers().size()));
  }

  static Card of(Plan plan) {
    boolean sifts = plan.fingerprintBits() > 0;
    var card =
        Card.titled("Plan")
            .figure("Passes", (sifts && plan.passes() > 1 ? "up to " : "") + plan.passes());
    if (plan.method() != Plan.Method.HASHING) {
      card = card.figure("Method", plan.describeMethod());
    } else {
      card = card.figure("Shards a pass", Quantities.count(plan.shards()));
      card =
          sifts
              ? card.figure("Fingerprints", plan.fingerprintBits() + " bits a line")
              : card.figure(
                  "Bloom filter",
                  plan.filterBits() == 0 ? "none" : Quantities.bytes(plan.filterBits() / 8));
    }
    return card.figure(
            "Scratch",
            plan.scratchBytes() == 0 ? "none" : "up to " + Quantities.bytes(plan.scratchBytes()))
        .figure("Threads", Integer.toString(plan.threads()))
        .figure("Memory", Quantities.bytes(plan.memory()))
        .figure("Longest line", Quantities.bytes(plan.maxLineBytes()));
  }

  static Card of(Report<?> report) {
    var card =
        Card.titled(
            (report instanceof IntegerReport ? "Integers: " : "Lines: ") + report.operation());
    var time = Quantities.duration(report.time());
    if (report.operation() == Operation.OVERLAP) {
      return withInputs(withOverlap(card, report.overlap()).figure("Time", time), report.inputs());
    }
    card =
        card.figure("Result", report.describeCount())
            .figure("Read", Quantities.count(report.linesRead()));
    if (report.method() == Plan.Method.HASHING) {
      card =
          card.figure("Shards", Quantities.count(report.shards()))
              .figure("Levels on disk", Integer.toString(report.levels()));
    }
    card =
        card.figure("Passes", Integer.toString(report.passes()))
            .figure("Spilled", Quantities.bytes(report.bytesSpilled()))
            .figure("Peak memory", Quantities.bytes(report.peakMemory()))
            .figure("Time", time);
    card =
        withInputs(card, report.inputs()).with("Time by phase: " + report.describePhases() + ".");
    if (report.guardedCells() > 0) {
      card =
          card.with(
              new Card.Warning(
                  "An apostrophe was put before %s that a spreadsheet would execute."
                      .formatted(Quantities.count(report.guardedCells(), "cell"))));
    }
    if (report.levels() > 0 || report.flow().screenedOut() > 0) {
      card = card.with(FlowPicture.of(Way.of(report)));
    }
    return (report.levels() == 0 ? card : card.with(shardChart(report)))
        .with(new Card.Listing(report.preview(), report.count()));
  }

  static Card of(Overlap overlap) {
    return withOverlap(Card.titled("Overlap"), overlap);
  }

  private static Card withOverlap(Card start, Overlap overlap) {
    var card = start;
    var letters = IntStream.range(0, overlap.inputs().size()).mapToObj(Overlap::letter).toList();
    for (int input = 0; input < letters.size(); input++) {
      var letter = letters.get(input);
      card =
          card.figure(
              letter + ": " + overlap.inputs().get(input), Quantities.count(overlap.inAll(letter)));
    }
    card =
        card.figure("In any", Quantities.count(overlap.total()))
            .figure("In all", Quantities.count(overlap.inAll(String.join("+", letters))));
    int left = overlap.regions().size() - OverlapPicture.MAX_REGIONS;
    card = overlap.regions().isEmpty() ? card : card.with(OverlapPicture.of(overlap));
    return left > 0
        ? card.with(
            "Not drawn: the "
                + Quantities.count(left, "smallest region")
                + ". table(...) lists all.")
        : card;
  }

  private static Card withInputs(Card card, List<InputSummary> inputs) {
    return card.with(
        InputSummary.inBrief(inputs).stream()
            .map(InputSummary::toString)
            .collect(Collectors.joining(". ", "", ".")));
  }

  /// With many shards, each point is the largest of its neighbours, so that none over the limit
  /// hides.
  private static XYChart shardChart(Report<?> report) {
    int group = Math.ceilDiv(report.shards(), MAX_PLOTTED_SHARDS);
    double[] numbers =
        IntStream.range(0, Math.ceilDiv(report.shards(), group))
            .mapToDouble(i -> i * group)
            .toArray();
    double[] sizes =
        DoubleStream.of(numbers)
            .map(first ->
                (double)
                    Collections.max(
                        report
                            .shardBytes()
                            .subList((int) first, Math.min(report.shards(), (int) first + group))))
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
