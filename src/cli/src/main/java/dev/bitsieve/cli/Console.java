package dev.bitsieve.cli;

import java.io.InputStream;
import java.io.OutputStream;

/// Where a command runs.
public sealed interface Console {
  /// A process of its own, whose results go to `out`.
  record Terminal(InputStream in, OutputStream out) implements Console {}

  /// A cell, which shows the value that the command returns.
  record Notebook() implements Console {}
}
