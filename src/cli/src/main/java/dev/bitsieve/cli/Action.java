package dev.bitsieve.cli;

/// A command that can be run.
interface Action {
  /// Writes any result lines to the console, and returns the value that sums the run up.
  Object run(Console console);
}
