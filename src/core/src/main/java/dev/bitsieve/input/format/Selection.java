package dev.bitsieve.input.format;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What to take from each record of an input, and what its user has settled about it.
///
/// @param field the run of non-blanks to take, from 1; or 0
/// @param separator of a table's cells, or else of the integers on a line
/// @param skip the lines above the header or the data, if they are not to be found from the file
public record Selection(
    @Nullable CsvColumn column,
    int field,
    @Nullable Character separator,
    @Nullable Long skip,
    Set<Flag> flags)
    implements Serializable {
  public static final Selection LINES = new Selection(null, 0, null, null, Set.of());

  /// The settings that are on or off.
  public enum Flag {
    RAW,
    IGNORE_CASE,
    TRIM,
    RAGGED,
    QUOTED,
    /// Whole records have a header.
    HEADER,
    /// The lines are keys that bitsieve wrote, so only LF ends one.
    EXACT,
    /// The records of a CSV or TSV are compared whole.
    RECORDS,
    /// Spaces around a table's cells are known to be no data.
    SPACED,
    /// They are known to be data.
    UNSPACED,
    /// Blocks give their rows with line endings.
    ROWS,
    /// Blocks need give no keys.
    NO_KEYS,
    /// Keys are integers, above which there may be titles.
    INTEGERS,
    /// Integers are rewritten in decimal.
    DECIMAL,
    SKIP_IPV6
  }

  public Selection {
    if (field < 0 || (skip != null && skip < 0)) {
      throw new IllegalArgumentException(
          "The lines to skip cannot be negative, but are " + skip + ".");
    }
    if (column != null && field > 0) {
      throw new IllegalArgumentException(
          "An input has a column or a field, not both. Leave one out.");
    }
    flags = Set.copyOf(flags);
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  public Selection with(Flag flag) {
    return with(flag, true);
  }

  public Selection with(Flag flag, boolean on) {
    var changed = new HashSet<>(flags);
    var _ = on ? changed.add(flag) : changed.remove(flag);
    return new Selection(column, field, separator, skip, changed);
  }

  public Selection with(KeyForm form) {
    return with(Flag.RAW, form.raw())
        .with(Flag.IGNORE_CASE, form.ignoreCase())
        .with(Flag.TRIM, form.trim());
  }

  public Selection withColumn(CsvColumn column) {
    return new Selection(
        column, field, column.separator() == null ? separator : column.separator(), skip, flags);
  }

  public Selection withField(int field) {
    if (field < 1) {
      throw new IllegalArgumentException("Fields count from 1, so there is no " + field + ".");
    }
    return new Selection(column, field, separator, skip, flags);
  }

  public Selection withSeparator(char separator) {
    return new Selection(column, field, separator, skip, flags);
  }

  public Selection withSkip(long lines) {
    return new Selection(column, field, separator, lines, flags);
  }

  public KeyForm form() {
    return new KeyForm(has(Flag.RAW), has(Flag.IGNORE_CASE), has(Flag.TRIM));
  }

  /// Whether keys are parts of their records.
  public boolean picksCells() {
    return column != null || field > 0;
  }

  /// Reads the command line's options, which `option` gives by their names with no dashes in front.
  /// A switch is `true` or `false`.
  public static Selection parse(Function<String, Optional<String>> option) {
    var selection = LINES;
    for (var flag :
        List.of(
            Flag.RAW,
            Flag.IGNORE_CASE,
            Flag.TRIM,
            Flag.RAGGED,
            Flag.QUOTED,
            Flag.HEADER,
            Flag.SKIP_IPV6)) {
      var name = flag.name().toLowerCase(Locale.ROOT).replace('_', '-');
      selection = selection.with(flag, isOn(name, option).orElse(false));
    }
    if (selection.has(Flag.RAW) && selection.has(Flag.QUOTED)) {
      throw new IllegalArgumentException(
          "--raw says that quotes are data, and --quoted that they are not. Leave one out.");
    }
    var header = isOn("header", option).orElse(null);
    var column = option.apply("column").map(text -> CsvColumn.parse(text, header));
    var field = option.apply("field").map(Quantities::parseCount);
    var separator = option.apply("separator").map(CsvColumn::parseSeparator);
    var skip = option.apply("skip").map(Quantities::parseCount);
    selection = column.map(selection::withColumn).orElse(selection);
    selection =
        field
            .map(number -> Math.clamp(number, Integer.MIN_VALUE, Integer.MAX_VALUE))
            .map(selection::withField)
            .orElse(selection);
    selection = separator.map(selection::withSeparator).orElse(selection);
    return skip.map(selection::withSkip).orElse(selection);
  }

  private static Optional<Boolean> isOn(String name, Function<String, Optional<String>> option) {
    var value = option.apply(name);
    if (value.isPresent() && !value.get().matches("(?i)true|false")) {
      throw new IllegalArgumentException(
          name + " is true or false, not " + Excerpt.quote(value.get()) + ".");
    }
    return value.map(Boolean::valueOf);
  }
}
