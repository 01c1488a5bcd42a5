package dev.bitsieve.display;

import java.util.Optional;

/// Chooses the card that shows a value of the library.
public final class Cards {
  private Cards() {}

  /// The card for `value`, or none if it is not a type that has one.
  public static Optional<Card> of(Object value) {
    return Optional.ofNullable(
        switch (value) {
          case Card card -> card;
          default -> null;
        });
  }
}
