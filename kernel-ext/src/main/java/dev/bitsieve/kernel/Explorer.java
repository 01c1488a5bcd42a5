package dev.bitsieve.kernel;

import dev.bitsieve.display.Card;
import java.util.List;
import java.util.Map;

/// Controls, and the card that their values give. `values` has each control's value as text, by its
/// name, and one that makes no sense is an `IllegalArgumentException`.
interface Explorer {
  List<Control> controls();

  /// The thread is interrupted when newer values arrive.
  Card draw(Map<String, String> values);

  /// The values that other controls take, now that the user has changed one.
  default Map<String, Object> follow(String changed, Map<String, String> values) {
    return Map.of();
  }

  /// Whether `cell`, which has just run, may have changed what is explored.
  default boolean isOutdatedBy(String cell) {
    return false;
  }
}
