package dev.bitsieve.cli;

import dev.bitsieve.display.Card;
import dev.bitsieve.display.Shown;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Quantities;
import java.util.List;

/// What `bloom query` found: how many keys might be present, and the first of them.
public record Matches(long count, List<String> first, InputSummary input, double rate)
    implements Shown {
  @Override
  public Card card() {
    return Card.titled("Filter query")
        .figure("Might be present", Quantities.count(count))
        .figure("Certainly absent", Quantities.count(input.count() - count))
        .figure("False positive rate", Quantities.rate(rate))
        .with(input + ".")
        .with(new Card.Listing(first, count));
  }

  @Override
  public String toString() {
    return "%s\nquery: %s might be present, at a false positive rate of %s"
        .formatted(input, Quantities.count(count), Quantities.rate(rate));
  }
}
