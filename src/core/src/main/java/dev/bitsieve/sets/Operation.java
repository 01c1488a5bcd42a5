package dev.bitsieve.sets;

import static dev.bitsieve.internal.BitOperation.AND;
import static dev.bitsieve.internal.BitOperation.AND_NOT;
import static dev.bitsieve.internal.BitOperation.OR;

import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.job.Excerpt;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// The set operations. Both engines, the commands, the magics and Spark read this one list.
///
/// An operation groups its inputs into sides, and is a rule on a key's state. The state has a bit
/// for each side that holds the key or, where repeats count, one for "seen" and one for [#AGAIN].
/// The rule folds those bits from the first to the last.
public enum Operation {
  INTERSECT(Sides.EACH, AND, "A B [C...]", "those in every input"),
  SUBTRACT(Sides.FIRST_AND_REST, AND_NOT, "A B [C...]", "those of A that no other input has"),
  UNION(Sides.ONE, OR, "A B [C...]", "those in any input"),
  DISTINCT(Sides.ONE, OR, "FILE...", "each of them once"),
  ONCE(Sides.ONE_WITH_REPEATS, AND_NOT, "FILE...", "those that appear exactly once"),
  REPEATED(Sides.ONE_WITH_REPEATS, AND, "FILE...", "those that appear more than once"),
  OVERLAP(Sides.EACH, OR, "A B [C...]", "how many are in exactly which of up to 8 inputs"),
  COUNTS(Sides.ONE, OR, "FILE...", "how often each appears");

  /// A state is one byte.
  public static final int MAX_SIDES = 8;

  /// The bit of a key that was seen again, where repeats count.
  public static final int AGAIN = 2;

  private enum Sides {
    EACH,
    FIRST_AND_REST,
    ONE,
    ONE_WITH_REPEATS
  }

  private final Sides sides;
  private final BitOperation fold;
  private final String operands;
  private final String meaning;

  Operation(Sides sides, BitOperation fold, String operands, String meaning) {
    this.sides = sides;
    this.fold = fold;
    this.operands = operands;
    this.meaning = meaning;
  }

  /// The operation that a command calls `name`.
  public static Operation named(String name) {
    for (var operation : values()) {
      if (operation.toString().equals(name)) {
        return operation;
      }
    }
    throw new IllegalArgumentException(
        "There is no operation %s. Choose one of %s."
            .formatted(Excerpt.quote(name), Arrays.toString(values())));
  }

  /// Its inputs as a command's help shows them.
  public String operands() {
    return operands;
  }

  /// Which keys it gives, in a few words.
  public String meaning() {
    return meaning;
  }

  /// The fewest inputs that make sense on a command line.
  public int leastOperands() {
    return operands.startsWith("A B") ? 2 : 1;
  }

  /// Groups `inputs` into sides. The inputs of one side count as one input.
  public <T> List<List<T>> sides(List<T> inputs) {
    return switch (sides) {
      case EACH -> inputs.stream().map(List::of).toList();
      case FIRST_AND_REST -> List.of(inputs.subList(0, 1), inputs.subList(1, inputs.size()));
      case ONE, ONE_WITH_REPEATS -> List.of(inputs);
    };
  }

  /// Whether a state says if a key was seen [#AGAIN].
  public boolean marksRepeats() {
    return sides == Sides.ONE_WITH_REPEATS;
  }

  /// Whether the other sides only decide which keys of the first are kept.
  public boolean filtersFirstSide() {
    return !marksRepeats() && fold != OR;
  }

  /// Whether a key in this state is in the result of an operation with so many sides.
  public boolean keeps(int state, int sideCount) {
    long kept = state & 1;
    for (int bit = 1; bit < (marksRepeats() ? 2 : sideCount); bit++) {
      kept = combine(kept, (state >> bit) & 1);
    }
    return kept != 0;
  }

  /// One step of the rule for 64 keys at once: those kept so far, and those of the next side.
  public long combine(long kept, long next) {
    return fold.apply(kept, next);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
