package dev.bitsieve.bloom.internal.key;

import dev.bitsieve.input.KeyForm;
import dev.bitsieve.input.Lines;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How a filter's keys were read from lines. Reading its queries in another way would make it deny
/// its own keys.
///
/// @param cells whether they were a column, where raw is about quotes, and not about line ends
public record KeyReading(KeyForm form, boolean cells) {
  private static final int RECORDED = 1;
  private static final int RAW = 2;
  private static final int IGNORE_CASE = 4;
  private static final int TRIM = 8;
  private static final int CELLS = 16;

  /// The flags that a saved file may have.
  public static final int KNOWN_FLAGS = RECORDED | RAW | IGNORE_CASE | TRIM | CELLS;

  public static KeyReading of(Lines lines) {
    return new KeyReading(lines.keyForm(), lines.isColumn());
  }

  public static @Nullable KeyReading ofFlags(long flags) {
    var form = new KeyForm((flags & RAW) != 0, (flags & IGNORE_CASE) != 0, (flags & TRIM) != 0);
    return flags == 0 ? null : new KeyReading(form, (flags & CELLS) != 0);
  }

  public long flags() {
    return RECORDED
        | (form.raw() ? RAW : 0)
        | (form.ignoreCase() ? IGNORE_CASE : 0)
        | (form.trim() ? TRIM : 0)
        | (cells ? CELLS : 0);
  }

  /// Whether a key differs from the text that it was read from.
  public boolean rewritesKeys() {
    return form.ignoreCase() || form.trim();
  }

  public KeyBytes applyTo(KeyBytes key) {
    return rewritesKeys() ? key.set(form.apply(key.toArray())) : key;
  }

  /// `lines`, read in this way. Lines that were told to be read in another are refused.
  public Lines applyTo(Lines lines) {
    var asked = lines.keyForm();
    // Whether a table's quotes are data depends on that table, so a query may say so by itself.
    boolean ownRaw = lines.isColumn() || cells;
    if ((asked.raw() && !form.raw() && !ownRaw)
        || (asked.ignoreCase() && !form.ignoreCase())
        || (asked.trim() && !form.trim())) {
      throw new IllegalArgumentException(
          "This filter's keys were read %s, but %s is to be read %s, so keys could be missed. Leave that option out, or build the filter with it."
              .formatted(this, lines.name(), of(lines)));
    }
    boolean raw = asked.raw() || (form.raw() && cells == lines.isColumn());
    var wanted = new KeyForm(raw, form.ignoreCase(), form.trim());
    return wanted.equals(asked) ? lines : lines.as(wanted);
  }

  @Override
  public String toString() {
    var ways =
        Stream.of(
                form.raw() ? "raw" : "",
                form.ignoreCase() ? "ignoring case" : "",
                form.trim() ? "trimmed" : "")
            .filter(way -> !way.isEmpty())
            .collect(Collectors.joining(", "));
    return ways.isEmpty() ? "plainly" : ways;
  }
}
