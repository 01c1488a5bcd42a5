package dev.bitsieve.display;

/// A value that knows its own card.
public interface Shown {
  Card card();
}
