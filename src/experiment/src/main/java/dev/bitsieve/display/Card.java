package dev.bitsieve.display;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// A result as a person sees it: a title, labelled figures, then parts. All its text is plain.
///
/// @param parts each a [Picture], a Tablesaw table, an XChart chart, a `String` (a sentence), a
///   [Warning] or a [Listing]
public record Card(String title, List<Figure> figures, List<Object> parts) {
  /// A labelled value, already written for reading.
  public record Figure(String label, String value) {}

  /// A sentence that must not be missed.
  public record Warning(String text) {}

  /// The first lines of a result that has `total` of them.
  public record Listing(List<String> lines, long total) {}

  public Card {
    figures = List.copyOf(figures);
    parts = List.copyOf(parts);
  }

  public static Card titled(String title) {
    return new Card(title, List.of(), List.of());
  }

  public Card figure(String label, String value) {
    return new Card(title, plus(figures, new Figure(label, value)), parts);
  }

  public Card with(Object part) {
    return new Card(title, figures, plus(parts, part));
  }

  private static <T> List<T> plus(List<T> list, T last) {
    var longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }

  /// The title, the figures and any warnings, one a line.
  @Override
  public String toString() {
    return figures.stream()
            .map(figure -> "\n  " + figure.label() + ": " + figure.value())
            .collect(Collectors.joining("", title, ""))
        + parts.stream()
            .filter(Warning.class::isInstance)
            .map(warning -> "\n  " + ((Warning) warning).text())
            .collect(Collectors.joining());
  }
}
