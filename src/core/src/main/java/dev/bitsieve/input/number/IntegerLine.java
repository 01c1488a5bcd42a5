package dev.bitsieve.input.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Scan;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.job.Excerpt;
import org.jspecify.annotations.Nullable;

/// One thread's parser of whatever a line or cell of integers may hold, beyond plain digits.
final class IntegerLine {
  /// Takes the values from `first` to `last`.
  interface Items {
    void accept(long first, long last);
  }

  private final Items items;
  private final boolean isCell;
  private final int separator;
  private final boolean skipsIpv6;
  private int addresses;
  private int numbers;
  private int ipv6;

  IntegerLine(Selection selection, Items items) {
    this.items = items;
    isCell = selection.picksCells();
    separator = isCell || selection.separator() == null ? -1 : selection.separator();
    skipsIpv6 = selection.has(Flag.SKIP_IPV6);
  }

  /// Passes on a line's values, and returns whether it is valid.
  boolean parse(byte[] bytes, int start, int end) {
    addresses = 0;
    numbers = 0;
    ipv6 = 0;
    int contentEnd = contentEnd(bytes, start, end);
    int from = start;
    for (int next;
        separator >= 0 && (next = Scan.indexOf(bytes, separator, from, contentEnd)) < contentEnd;
        from = next + 1) {
      if (!parseItem(bytes, from, next)) {
        return false;
      }
    }
    boolean valid =
        parseItem(bytes, from, contentEnd) || (separator < 0 && parseLabelled(bytes, start, end));
    return valid && (numbers == 0 || addresses + ipv6 == 0);
  }

  /// Why the last line, which was valid, gave no value.
  @Nullable Skipped whySkipped(byte[] bytes, int start, int end) {
    if (addresses + numbers > 0) {
      return null;
    }
    if (ipv6 > 0 || isCell) {
      return ipv6 > 0 ? Skipped.IPV6 : Skipped.EMPTY_CELL;
    }
    return contentEnd(bytes, start, end) < end ? Skipped.COMMENT : Skipped.EMPTY_LINE;
  }

  /// Why the last line was not valid.
  String problem(byte[] bytes, int start, int end) {
    var text = new String(bytes, start, contentEnd(bytes, start, end) - start, UTF_8).strip();
    if (numbers > 0 && addresses + ipv6 > 0) {
      return "%s mixes addresses with bare numbers, which would be read as addresses too. %s"
          .formatted(
              Excerpt.quote(text),
              separator == ' ' ? IntegerAdvice.pickField(text) : IntegerAdvice.pickColumn(text));
    }
    return IntegerAdvice.explain(text, !isCell && separator < 0);
  }

  /// Where a comment starts. In a cell none does: a spreadsheet's `#N/A` must not pass as nothing.
  private int contentEnd(byte[] bytes, int start, int end) {
    if (isCell) {
      return end;
    }
    int hash = Scan.indexOf(bytes, '#', start, end);
    int semicolon = separator == ';' ? hash : Scan.indexOf(bytes, ';', start, hash);
    return semicolon < hash && startsComment(bytes, start, semicolon, hash) ? semicolon : hash;
  }

  /// A semicolon may also divide cells, or values, so it starts a comment only at the start of a
  /// line or after a blank, and only if no value follows it.
  private static boolean startsComment(byte[] bytes, int start, int semicolon, int end) {
    if (Scan.afterBlanks(bytes, start, semicolon) == semicolon) {
      return semicolon + 1 == end || !Character.isDigit(bytes[semicolon + 1]);
    }
    int next = Scan.afterBlanks(bytes, semicolon + 1, end);
    int nextEnd = Scan.beforeBlanks(bytes, next, Scan.indexOf(bytes, ';', next, end));
    boolean followsAddress =
        IntegerParser.isAddress(bytes, start, Scan.beforeBlanks(bytes, start, semicolon));
    boolean valueFollows =
        IntegerParser.valueOrWholeDecimal(bytes, next, nextEnd) != IntegerParser.INVALID
            || IntegerParser.range(bytes, next, nextEnd) != IntegerParser.INVALID;
    return followsAddress
        ? !valueFollows || !IntegerParser.isAddress(bytes, next, nextEnd)
        : !valueFollows && Scan.beforeBlanks(bytes, start, semicolon) < semicolon;
  }

  private boolean parseItem(byte[] bytes, int from, int to) {
    int start = Scan.afterBlanks(bytes, from, to);
    int end = Scan.beforeBlanks(bytes, start, to);
    if (end - start >= 2 && bytes[start] == '"' && bytes[end - 1] == '"') {
      start++;
      end--;
    }
    if (start == end) {
      return true;
    }
    long value = IntegerParser.valueOrWholeDecimal(bytes, start, end);
    long range =
        value == IntegerParser.INVALID ? IntegerParser.range(bytes, start, end) : value << 32;
    if (range != IntegerParser.INVALID) {
      var _ = IntegerParser.isAddress(bytes, start, end) ? addresses++ : numbers++;
      items.accept(IntegerParser.first(range), IntegerParser.last(range));
      return true;
    }
    boolean skips = skipsIpv6 && IntegerParser.isIpv6(new String(bytes, start, end - start, UTF_8));
    ipv6 += skips ? 1 : 0;
    return skips;
  }

  /// A block list's `Some name:192.0.2.0-192.0.2.9`.
  private boolean parseLabelled(byte[] bytes, int start, int end) {
    int colon = end - 1;
    while (colon >= start && bytes[colon] != ':') {
      colon--;
    }
    int from = Scan.afterBlanks(bytes, colon + 1, end);
    int to = Scan.beforeBlanks(bytes, from, contentEnd(bytes, from, end));
    return colon >= start
        && Scan.indexOf(bytes, '-', from, to) < to
        && IntegerParser.isAddress(bytes, from, to)
        && parseItem(bytes, from, to);
  }
}
