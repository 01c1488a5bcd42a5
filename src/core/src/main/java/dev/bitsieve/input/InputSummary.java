package dev.bitsieve.input;

import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.stream.Collectors;

/// What reading an input came to.
///
/// @param count the lines or values read, repeats included
/// @param skippedTitles title and header lines above the data
/// @param emptyCells cells of a column that held nothing
public record InputSummary(String name, long count, List<String> skippedTitles, long emptyCells) {
  public InputSummary {
    skippedTitles = List.copyOf(skippedTitles);
  }

  public InputSummary(String name, long count) {
    this(name, count, List.of(), 0);
  }

  /// The count, and whatever was skipped.
  public String details() {
    var text = new StringBuilder(Quantities.count(count)).append(" read");
    if (emptyCells > 0) {
      text.append("; skipped ").append(Quantities.count(emptyCells, "empty cell"));
    }
    if (!skippedTitles.isEmpty()) {
      text.append("; skipped ")
          .append(skippedTitles.stream().map(Excerpt::quote).collect(Collectors.joining(", ")));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return name + ": " + details();
  }
}
