package dev.bitsieve.kernel;

import java.util.List;
import java.util.stream.Stream;

/// Why a cell failed, and where in the user's code.
final class CellFailure extends Exception {
  final String name;
  final String explanation;
  private final List<String> places;

  CellFailure(String name, String explanation, List<String> places) {
    super(name + ": " + explanation, null, false, false);
    this.name = name;
    this.explanation = explanation;
    this.places = places;
  }

  /// It is bold in places but has no colour, so it takes that of the theme.
  List<String> traceback() {
    return Stream.concat(places.stream(), Stream.of("\033[1m" + name + ":\033[0m " + explanation))
        .toList();
  }
}
