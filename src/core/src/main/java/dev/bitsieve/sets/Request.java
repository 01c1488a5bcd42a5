package dev.bitsieve.sets;

import dev.bitsieve.job.Caller;
import java.util.List;
import java.util.OptionalLong;

/// What a job is asked for.
///
/// @param leastCount of `counts`, the fewest times that a key of the result appears
/// @param top of `counts`, how many of the most frequent keys it gives, if not all
public record Request<T>(
    Operation operation, List<T> inputs, Shape shape, long leastCount, OptionalLong top) {

  /// What the result consists of.
  public enum Shape {
    KEYS,
    /// Keys in the order of their first appearance.
    ORDERED,
    /// Whole rows, byte for byte, in their order.
    ROWS
  }

  public Request {
    inputs = List.copyOf(inputs);
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException(operation + " needs at least one input.");
    }
    if (operation == Operation.OVERLAP && inputs.size() > Operation.MAX_SIDES) {
      throw new IllegalArgumentException(
          "overlap takes up to %d inputs, but got %d. A folder or a quoted glob counts as one."
              .formatted(Operation.MAX_SIDES, inputs.size()));
    }
  }

  public static <T> Request<T> of(Operation operation, List<T> inputs) {
    return new Request<>(operation, inputs, Shape.KEYS, 1, OptionalLong.empty());
  }

  /// The same, asked of other inputs.
  public <U> Request<U> on(List<U> others) {
    return new Request<>(operation, others, shape, leastCount, top);
  }

  public Request<T> as(Shape other) {
    var option =
        other == Shape.ROWS
            ? Caller.terms("--rows", "rows()")
            : Caller.terms("--ordered", "ordered()");
    if (operation == Operation.OVERLAP || (operation == Operation.COUNTS && other == Shape.ROWS)) {
      throw new IllegalArgumentException(
          operation + " gives counts, so " + option + " does not apply. Leave it out.");
    }
    return new Request<>(operation, inputs, shape == Shape.ROWS ? shape : other, leastCount, top);
  }

  public Request<T> withLeastCount(long times) {
    checkCountOption("min", times);
    return new Request<>(operation, inputs, shape, times, top);
  }

  public Request<T> withTop(long keys) {
    checkCountOption("top", keys);
    return new Request<>(operation, inputs, shape, leastCount, OptionalLong.of(keys));
  }

  private void checkCountOption(String name, long value) {
    var option = Caller.terms("--" + name, name + "(n)");
    if (operation != Operation.COUNTS) {
      throw new IllegalArgumentException(option + " goes with counts, not with " + operation + ".");
    }
    if (value < 1) {
      throw new IllegalArgumentException(option + " must be at least 1, but is " + value + ".");
    }
  }

  /// Whether a result of lines comes in a promised order.
  public boolean hasOrder() {
    return shape != Shape.KEYS || top.isPresent();
  }

  /// What messages call its result.
  public String resultName() {
    return "the result of " + operation;
  }

  public List<List<T>> sides() {
    return operation.sides(inputs);
  }
}
