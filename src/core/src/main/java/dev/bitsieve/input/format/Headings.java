package dev.bitsieve.input.format;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Excerpt;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Finds a column by its name.
public final class Headings {
  private Headings() {}

  /// The places of a key's columns, from 0, if the headings have them all.
  public static Optional<List<Integer>> placesOf(
      CsvColumn column, List<String> headings, String file) {
    if (column.names().isEmpty()) {
      return Optional.of(column.numbers().stream().map(number -> number - 1).toList())
          .filter(places -> Collections.max(places) < headings.size());
    }
    for (var names : column.spellings()) {
      var places = names.stream().flatMap(name -> placeOf(name, headings, file).stream()).toList();
      if (places.size() == names.size()) {
        return Optional.of(places);
      }
    }
    return Optional.empty();
  }

  /// The place of the heading that is `name` or, failing that, differs from it only in letter case.
  private static Optional<Integer> placeOf(String name, List<String> headings, String file) {
    var folded = CaseFolding.fold(name);
    var places = places(headings, name::equals);
    if (places.isEmpty()) {
      places = places(headings, heading -> CaseFolding.fold(heading).equals(folded));
    }
    if (places.size() > 1) {
      throw new BitsieveException(
          "%s has %d columns named %s. Give the number of one, as in %s."
              .formatted(
                  file,
                  places.size(),
                  Excerpt.quote(name),
                  Caller.terms("--column %d --header", "column(CsvColumn.numbered(%d, true))")
                      .formatted(places.getFirst() + 1)));
    }
    return places.stream().findAny();
  }

  private static List<Integer> places(List<String> headings, Predicate<String> isName) {
    return IntStream.range(0, headings.size())
        .filter(i -> isName.test(headings.get(i)))
        .boxed()
        .toList();
  }
}
