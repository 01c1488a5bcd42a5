package dev.bitsieve.sets;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What a set operation found, and what it took.
///
/// @param <T> its kind of input, which is also that of its [#result()]
public abstract class Report<T> {
  /// The most results in a [#preview()].
  public static final int PREVIEW = 10;

  private final Operation operation;
  private final Outcome.Found found;
  private final List<InputSummary> inputs;
  private final Outcome.Cost cost;
  private final Duration time;
  private final Supplier<Kept<T>> keeper;
  private @Nullable Kept<T> kept;

  protected Report(Operation operation, Outcome outcome, Duration time, Supplier<Kept<T>> keeper) {
    this.operation = operation;
    found = outcome.found();
    inputs = outcome.inputs();
    cost = outcome.cost();
    this.time = time;
    this.keeper = keeper;
  }

  public Operation operation() {
    return operation;
  }

  /// The whole result, as the input of another job or of a filter. If it was only counted or
  /// written, the first call runs the job again, and fails if the inputs have changed.
  public T result() {
    return kept().keys();
  }

  /// As [#result()], with what else a table of it needs.
  public synchronized Kept<T> kept() {
    if (operation == Operation.OVERLAP) {
      throw new IllegalArgumentException(
          "An overlap has counts, not keys: overlap() gives them. For the keys, use intersect, subtract or union.");
    }
    if (kept == null) {
      kept = keeper.get();
    }
    return kept;
  }

  /// The result of `overlap`.
  public Overlap overlap() {
    return found
        .overlap()
        .orElseThrow(() ->
            new IllegalArgumentException("This is a report of " + operation + ", not of overlap."));
  }

  /// The lines, values or rows of the result. Of an overlap, the keys that are in any input.
  public long count() {
    return found.count();
  }

  /// The count and what it counts, such as `3 rows`.
  public String describeCount() {
    return Quantities.count(count(), found.unit());
  }

  /// Of a result of lines, as `Lines.checksum()` would give it. Of any other, 0.
  public long checksum() {
    return found.checksum();
  }

  /// The start of the result, read as UTF-8 and cut short.
  public List<String> preview() {
    return found.preview();
  }

  /// The cells of a `.csv` or `.tsv` that got an apostrophe, so that no spreadsheet executes them.
  public long guardedCells() {
    return found.guardedCells();
  }

  public List<InputSummary> inputs() {
    return inputs;
  }

  /// The keys of all inputs, counted once however many passes there were.
  public long linesRead() {
    return inputs.stream().mapToLong(InputSummary::count).sum();
  }

  public Plan.Method method() {
    return cost.method();
  }

  /// For each first-level shard of each pass, the table that all its lines need.
  public List<Long> shardBytes() {
    return cost.shardBytes();
  }

  /// The first-level shards of all passes.
  public int shards() {
    return shardBytes().size();
  }

  /// The largest table that the budget allows; a shard above it may be sharded again.
  public long tableLimit() {
    return cost.tableLimit();
  }

  /// 0 if no shard went to disk, 1 if shards did, and one more for each resharding.
  public int levels() {
    return cost.levels();
  }

  public int passes() {
    return cost.passes();
  }

  /// Where the keys of a job that hashes went, over all passes. Of any other, all is 0.
  public Outcome.Flow flow() {
    return cost.flow();
  }

  public long bytesSpilled() {
    return cost.bytesSpilled();
  }

  public long peakScratch() {
    return cost.peakScratch();
  }

  /// The most bytes that the job's buffers, filter, tables and bitmaps held at once.
  public long peakMemory() {
    return cost.peakMemory();
  }

  /// The time by phase, summed over passes.
  public Map<String, Duration> phases() {
    return cost.phases();
  }

  /// The time by phase, in words.
  public String describePhases() {
    return phases().entrySet().stream()
        .map(phase -> phase.getKey() + " " + Quantities.duration(phase.getValue()))
        .collect(Collectors.joining(", "));
  }

  public Duration time() {
    return time;
  }

  @Override
  public String toString() {
    var text = new StringBuilder();
    var listed = InputSummary.inBrief(inputs);
    for (int i = 0; i < listed.size(); i++) {
      text.append(operation == Operation.OVERLAP ? Overlap.letter(i) + " is " : "");
      text.append(listed.get(i)).append('\n');
    }
    if (guardedCells() > 0) {
      text.append("put an apostrophe before ")
          .append(Quantities.count(guardedCells(), "cell"))
          .append(" that a spreadsheet would execute\n");
    }
    text.append("%s: %s in %s".formatted(operation, describeCount(), Quantities.duration(time)));
    if (levels() > 0) {
      text.append(
          ", %s in %s, %s spilled"
              .formatted(
                  Quantities.count(shards(), "shard"),
                  Quantities.count(levels(), "level"),
                  Quantities.bytes(bytesSpilled())));
    } else if (method() == Plan.Method.HASHING && bytesSpilled() == 0) {
      text.append(", in memory");
    }
    return text.append(passes() > 1 ? ", " + passes() + " passes" : "").toString();
  }
}
