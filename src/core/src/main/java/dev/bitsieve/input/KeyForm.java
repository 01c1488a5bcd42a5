package dev.bitsieve.input;

import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.input.block.Scan;
import java.util.Arrays;

/// How lines are made into keys. A saved filter records it, so that a query is read the same way.
///
/// @param raw as [Lines#raw()]
/// @param ignoreCase as [Lines#ignoringCase()]
/// @param trim as [Lines#trimmed()]
public record KeyForm(boolean raw, boolean ignoreCase, boolean trim) {
  /// Lines as they are read with no option.
  public static final KeyForm PLAIN = new KeyForm(false, false, false);

  /// One key, trimmed and folded as this form asks.
  public byte[] apply(byte[] key) {
    int start = trim ? Scan.afterBlanks(key, 0, key.length) : 0;
    int end = trim ? Scan.beforeBlanks(key, start, key.length) : key.length;
    return ignoreCase ? CaseFolding.fold(key, start, end) : Arrays.copyOfRange(key, start, end);
  }
}
