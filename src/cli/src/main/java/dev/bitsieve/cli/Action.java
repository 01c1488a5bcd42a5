package dev.bitsieve.cli;

import java.util.List;

/// A command that can be run.
interface Action {
  /// Writes any result lines to the console, and returns the value that sums the run up.
  Object run(Console console);

  /// The public type of what [#run] returns to a notebook, given the options parsed so far.
  Class<?> resultType();

  /// The words that may come next, besides options and files.
  default List<String> nextWords() {
    return List.of();
  }
}
