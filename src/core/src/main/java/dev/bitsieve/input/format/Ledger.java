package dev.bitsieve.input.format;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.job.BitsieveException;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// What one reading of an input has skipped, for its summary.
public final class Ledger {
  private final Map<Skipped, Long> skipped = new EnumMap<>(Skipped.class);
  private final Set<String> titles = new LinkedHashSet<>();
  private final Map<String, Boolean> sought = new ConcurrentHashMap<>();

  public synchronized void skip(Skipped reason, long count) {
    skipped.merge(reason, count, Long::sum);
  }

  /// Counts a line above the data as empty, a comment or a title.
  public synchronized void skipAbove(String line) {
    var text = line.strip();
    var reason =
        text.isEmpty()
            ? Skipped.EMPTY_LINE
            : Titles.isComment(text) ? Skipped.COMMENT : Skipped.TITLE;
    skip(reason, 1);
    if (reason == Skipped.TITLE && titles.size() < Titles.MOST) {
      titles.add(text);
    }
  }

  public synchronized void add(Batch batch) {
    batch.moveSkippedTo(skipped);
  }

  /// Notes whether some records had a field. One that no record has is taken for a wrong name, and
  /// `problem` is then the error.
  public void seek(String problem, boolean found) {
    sought.merge(problem, found, Boolean::logicalOr);
  }

  public synchronized InputSummary summary(String name, long count) {
    sought.forEach((problem, found) -> {
      if (!found) {
        throw new BitsieveException(name + " " + problem);
      }
    });
    return new InputSummary(name, count, List.copyOf(titles), skipped);
  }
}
