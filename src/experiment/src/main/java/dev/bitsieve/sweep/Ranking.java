package dev.bitsieve.sweep;

import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.display.Card;
import dev.bitsieve.display.Shown;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sweep.internal.trial.Measurement;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

/// The filters that an [Advisor] found to fit, best first, and why.
public final class Ranking implements Shown {
  private record Row(Advisor.Candidate candidate, Measurement timed) {
    FilterType type() {
      return candidate.type();
    }

    FilterType.Shape shape() {
      return candidate.shape();
    }
  }

  private final List<Row> rows;
  private final Map<FilterType, String> leftOut;
  private final boolean bySize;

  Ranking(
      List<Advisor.Candidate> candidates,
      List<Measurement> timed,
      Map<FilterType, String> leftOut,
      boolean bySize) {
    rows =
        IntStream.range(0, candidates.size())
            .mapToObj(i -> new Row(candidates.get(i), timed.get(i)))
            .toList();
    this.leftOut = leftOut;
    this.bySize = bySize;
  }

  public FilterType best() {
    return rows.getFirst().type();
  }

  /// The times are nanoseconds a key on one core, for integers, in a filter of `timed_keys`.
  public Table table() {
    var columns = new Tabulation<>(rows);
    return Table.create(
        "Filters, best first",
        columns.text("filter", row -> row.type().toString()),
        columns.longs("bytes", row -> row.shape().bytes()),
        columns.doubles("rate", row -> row.candidate.rate()),
        columns.rounded(
            "bits_per_key", row -> (double) row.shape().bits() / (double) row.shape().n()),
        columns.rounded("build_ns", row -> row.timed.buildNanos()),
        columns.rounded("lookup_ns", row -> row.timed.lookupNanos()),
        columns.longs("timed_keys", row -> row.timed.setting().n()));
  }

  public String csv() {
    return Tabulation.text(table(), ',');
  }

  /// Why the first wins, what it gives up, and why any are left out.
  public String reason() {
    var first = rows.getFirst();
    var text =
        new StringBuilder(
            "%s wins: %s at a rate of %s"
                .formatted(
                    first.type(),
                    Quantities.bytes(first.shape().bytes()),
                    Quantities.rate(first.candidate.rate())));
    if (rows.size() == 1) {
      text.append(", and no other fits.");
    } else {
      var next = rows.get(1);
      text.append(
          ", the %s. Next is %s, with %s at %s."
              .formatted(
                  bySize ? "smallest that meets the rate" : "lowest rate in that size",
                  next.type(),
                  Quantities.bytes(next.shape().bytes()),
                  Quantities.rate(next.candidate.rate())));
    }
    var quickest =
        Collections.min(rows, Comparator.comparingDouble(row -> row.timed.lookupNanos()));
    if (quickest.type() != first.type()) {
      text.append(
          " The quickest to ask here is %s: %s ns against %s."
              .formatted(
                  quickest.type(),
                  Quantities.digits(quickest.timed.lookupNanos()),
                  Quantities.digits(first.timed.lookupNanos())));
    }
    var byReason =
        leftOut.entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getValue,
                    LinkedHashMap::new,
                    Collectors.mapping(
                        each -> each.getKey().toString(), Collectors.joining(", "))));
    byReason.forEach((why, names) -> text.append(" Left out: %s (%s).".formatted(names, why)));
    return text.toString();
  }

  @Override
  public Card card() {
    return Card.titled("Take a " + best() + " filter").with(reason()).with(table());
  }

  @Override
  public String toString() {
    return reason();
  }
}
