package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.input.Lines;
import java.util.List;

/// Inputs that count as one in a join.
///
/// @param number its place among the operation's sides
/// @param again the bits that it sets in the state of a key that a table already has
/// @param asks whether it sets nothing, but asks for each of its rows if the other sides have its
///   key
public record Side(int number, List<Lines> inputs, int again, Payload payload, boolean asks) {
  /// The state of a key that it adds to a table.
  public int first() {
    return 1 << number;
  }

  /// Whether its keys carry the numbers of their rows.
  public boolean isNumbered() {
    return number == 0 && payload.hasRow();
  }

  public Side carrying(Payload other) {
    return new Side(number, inputs, again, other, asks);
  }
}
