package dev.bitsieve.sets;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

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
  /// @param cells of each row, from the header on; a row that is not a table's is one cell
  public record Rows(
      Supplier<Stream<List<String>>> cells, long bytes, boolean isTable, boolean hasHeader) {}
}
