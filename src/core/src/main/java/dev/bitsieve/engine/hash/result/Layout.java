package dev.bitsieve.engine.hash.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/// How the keys of a result are written: exactly as they are, or as the cells of a table.
///
/// @param separator what follows a count, and stands between cells
/// @param columns the headings of a key's cells, which are quoted where they need it and guarded
///   against spreadsheets; or none, for keys as they are
public record Layout(Counts counts, byte separator, List<String> columns) {
  /// Where each key's count goes.
  public enum Counts {
    NONE,
    BEFORE_KEYS,
    APART
  }

  /// Where a layout writes.
  interface Text {
    void put(byte[] bytes, int start, int length);

    void put(byte one);
  }

  /// Whether a line is just its key.
  public boolean isPlain() {
    return counts == Counts.NONE && columns.isEmpty();
  }

  /// The most that the line of a key takes.
  static long mostBytes(int keyLength) {
    return 5L * keyLength + 32;
  }

  /// The first line of a table, or nothing.
  public byte[] header() {
    if (columns.isEmpty()) {
      return new byte[0];
    }
    var bytes = new ByteArrayOutputStream();
    var text =
        new Text() {
          @Override
          public void put(byte[] from, int start, int length) {
            bytes.write(from, start, length);
          }

          @Override
          public void put(byte one) {
            bytes.write(one);
          }
        };
    if (counts == Counts.BEFORE_KEYS) {
      bytes.writeBytes("count".getBytes(UTF_8));
    }
    for (var name : columns) {
      if (bytes.size() > 0) {
        bytes.write(separator);
      }
      byte[] cell = name.getBytes(UTF_8);
      writeCell(cell, 0, cell.length, text);
    }
    bytes.write('\n');
    return bytes.toByteArray();
  }

  /// Writes a key, and returns how many cells got an apostrophe.
  public int write(byte[] bytes, int start, int length, Text text) {
    if (columns.isEmpty()) {
      text.put(bytes, start, length);
      return 0;
    }
    int guarded = 0;
    int from = start;
    for (int at = start; columns.size() > 1 && at < start + length; at++) {
      if (bytes[at] == '\t') {
        guarded += writeCell(bytes, from, at, text);
        text.put(separator);
        from = at + 1;
      }
    }
    return guarded + writeCell(bytes, from, start + length, text);
  }

  private int writeCell(byte[] bytes, int start, int end, Text text) {
    boolean quoted = start == end ? columns.size() == 1 : needsQuotes(bytes, start, end);
    boolean guarded = wouldExecute(bytes, start, end);
    if (quoted) {
      text.put((byte) '"');
    }
    if (guarded) {
      text.put((byte) '\'');
    }
    int from = start;
    for (int at = start; quoted && at < end; at++) {
      if (bytes[at] == '"') {
        text.put(bytes, from, at + 1 - from);
        from = at; // so that it is written twice
      }
    }
    text.put(bytes, from, end - from);
    if (quoted) {
      text.put((byte) '"');
    }
    return guarded ? 1 : 0;
  }

  /// Beyond what RFC 4180 asks, it quotes what a reader could take for a separator, a comment or
  /// padding.
  private static boolean needsQuotes(byte[] bytes, int start, int end) {
    if (bytes[start] == '#' || bytes[start] == ' ' || bytes[end - 1] == ' ') {
      return true;
    }
    for (int at = start; at < end; at++) {
      switch (bytes[at]) {
        case '"', ',', '\t', ';', '|', '\r', '\n' -> {
          return true;
        }
        default -> {}
      }
    }
    return false;
  }

  /// A formula starts with `=`. One that starts with `+`, `-` or `@` does harm only by a call or a
  /// command, so negative numbers, telephone numbers and handles stay as they are.
  private static boolean wouldExecute(byte[] bytes, int start, int end) {
    int first = start < end ? bytes[start] : 0;
    for (int at = start; (first == '+' || first == '-' || first == '@') && at < end; at++) {
      if (bytes[at] == '(' || bytes[at] == '|') {
        return true;
      }
    }
    return first == '=';
  }
}
