package dev.bitsieve.cli;

/// A result that is its own summary: a terminal gets `text` on standard output and nothing more.
record Answer(Object value, String text) {
  Object shownOn(Console console) {
    OutputOptions.print(console, text);
    return console instanceof Console.Terminal ? this : value;
  }
}
