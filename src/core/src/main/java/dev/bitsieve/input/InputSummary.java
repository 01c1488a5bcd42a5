package dev.bitsieve.input;

import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What reading an input came to. Each of its records gave keys, or is counted as skipped.
///
/// @param count the lines or values read, repeats included
/// @param skippedTitles the first few different titles
public record InputSummary(
    String name, long count, List<String> skippedTitles, Map<Skipped, Long> skipped) {
  private static final int TITLES_KEPT = 5;
  private static final int MOST_TO_LIST = 20;

  public InputSummary {
    skippedTitles = skippedTitles.stream().distinct().limit(TITLES_KEPT).toList();
    var counted = new EnumMap<Skipped, Long>(Skipped.class);
    counted.putAll(skipped);
    counted.values().removeIf(lines -> lines == 0);
    skipped = Collections.unmodifiableMap(counted);
  }

  public InputSummary(String name, long count) {
    this(name, count, List.of(), Map.of());
  }

  public long skipped(Skipped reason) {
    return skipped.getOrDefault(reason, 0L);
  }

  /// The rows whose key was empty.
  public long emptyCells() {
    return skipped(Skipped.EMPTY_CELL);
  }

  /// This and `other` as one input, under this one's name.
  public InputSummary plus(InputSummary other) {
    var both = new HashMap<>(skipped);
    other.skipped.forEach((reason, lines) -> both.merge(reason, lines, Long::sum));
    var titles = Stream.concat(skippedTitles.stream(), other.skippedTitles.stream()).toList();
    return new InputSummary(name, count + other.count, titles, both);
  }

  /// `inputs` as they are or, if they are too many to list, all as one.
  public static List<InputSummary> inBrief(List<InputSummary> inputs) {
    if (inputs.size() <= MOST_TO_LIST) {
      return inputs;
    }
    var none = new InputSummary(Excerpt.list(inputs.stream().map(InputSummary::name).toList()), 0);
    return List.of(inputs.stream().reduce(none, InputSummary::plus));
  }

  /// The count, and whatever was skipped.
  public String details() {
    var parts = new ArrayList<String>();
    skippedTitles.forEach(title -> parts.add(Excerpt.quote(title)));
    skipped.forEach((reason, lines) -> {
      long unquoted = reason == Skipped.TITLE ? lines - skippedTitles.size() : lines;
      if (unquoted > 0) {
        parts.add(Quantities.count(unquoted, (unquoted < lines ? "more " : "") + reason.noun));
      }
    });
    return Quantities.count(count)
        + " read"
        + (parts.isEmpty() ? "" : "; skipped " + String.join(", ", parts));
  }

  @Override
  public String toString() {
    return name + ": " + details();
  }
}
