package dev.bitsieve.sets;

import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// A whole result: in memory if it is small, and otherwise in scratch until nothing refers to it.
///
/// @param outcome of the run that made it
/// @param keys `Lines` or `Integers`, which can be read any number of times
/// @param keyNames the headings of a key's columns, whose cells a tab joins
/// @param rows if the result is whole rows, their bytes
/// @param counts of `counts`, how often each key appears, in the keys' order
public record Kept<T>(
    Outcome outcome,
    T keys,
    List<String> keyNames,
    Optional<Rows> rows,
    Optional<Supplier<LongStream>> counts) {

  /// Rows as they were in their input.
  ///
  /// @param separator between their cells, if they are those of a table
  /// @param hasQuoting whether a cell may be quoted
  public record Rows(
      Supplier<InputStream> opener,
      long bytes,
      Optional<Character> separator,
      boolean hasHeader,
      boolean hasQuoting) {}
}
