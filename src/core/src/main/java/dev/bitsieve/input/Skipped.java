package dev.bitsieve.input;

/// Why a line gave no key, or a file was not read.
public enum Skipped {
  TITLE("title"),
  /// A header, or a repeat of one.
  HEADER("header"),
  COMMENT("comment"),
  /// An empty line, or a row of empty cells.
  EMPTY_LINE("empty line"),
  /// A row whose key is empty, missing or null.
  EMPTY_CELL("empty cell"),
  IPV6("IPv6 line"),
  /// A file or folder whose name starts with `.` or `_`.
  HIDDEN_FILE("hidden file");

  final String noun;

  Skipped(String noun) {
    this.noun = noun;
  }
}
