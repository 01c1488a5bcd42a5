package dev.bitsieve.spark;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.format.Selection;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/// Files, folders or globs on any file system that Spark reads, with commas between them. Each file
/// means what it would locally, and each method is that of [Lines].
public final class SparkInput implements Serializable {
  private static final long serialVersionUID = 1;

  private final String path;
  private final Selection selection;

  SparkInput(String path, Selection selection) {
    this.path = path;
    this.selection = selection;
  }

  public static SparkInput of(String path) {
    return new SparkInput(path, Selection.LINES);
  }

  public SparkInput raw() {
    return as(Lines::raw);
  }

  public SparkInput column(CsvColumn column) {
    return as(lines -> lines.column(column));
  }

  public SparkInput column(String... names) {
    return as(lines -> lines.column(names));
  }

  public SparkInput field(int number) {
    return as(lines -> lines.field(number));
  }

  public SparkInput ignoringCase() {
    return as(Lines::ignoringCase);
  }

  public SparkInput trimmed() {
    return as(Lines::trimmed);
  }

  public SparkInput skip(long count) {
    return as(lines -> lines.skip(count));
  }

  public SparkInput separatedBy(char separator) {
    return as(lines -> lines.separatedBy(separator));
  }

  public SparkInput ragged() {
    return as(Lines::ragged);
  }

  public SparkInput quoted() {
    return as(Lines::quoted);
  }

  public SparkInput withHeader() {
    return as(Lines::withHeader);
  }

  /// As `Integers.skippingIpv6`.
  public SparkInput skippingIpv6() {
    return new SparkInput(path, selection.with(Selection.Flag.SKIP_IPV6));
  }

  private SparkInput as(UnaryOperator<Lines> change) {
    return new SparkInput(path, change.apply(select(Lines.of(List.of()))).selection());
  }

  /// Reads `lines` in this input's way.
  Lines select(Lines lines) {
    return lines.selecting(_ -> selection);
  }

  boolean ignoresCase() {
    return selection.form().ignoreCase();
  }

  Selection selection() {
    return selection;
  }

  public String path() {
    return path;
  }

  @Override
  public String toString() {
    return path;
  }
}
