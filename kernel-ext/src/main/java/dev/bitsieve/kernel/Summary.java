package dev.bitsieve.kernel;

import dev.bitsieve.job.Quantities;
import java.lang.reflect.Array;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Any value as text of a bounded size, made without going through all of a large collection.
final class Summary {
  private static final int MAX_ITEMS = 30;
  private static final int MAX_CHARS = 20_000;
  private static final int MAX_DEPTH = 3;

  private Summary() {}

  static String of(Object value) {
    var text = of(value, MAX_DEPTH);
    return text.length() <= MAX_CHARS
        ? text
        : text.substring(0, MAX_CHARS)
            + "... ("
            + Quantities.count(text.length(), "character")
            + ")";
  }

  private static String of(@Nullable Object value, int depth) {
    return switch (value) {
      case null -> "null";
      case Collection<?> items -> list("[", items.stream(), items.size(), "]", depth);
      case Map<?, ?> map -> list("{", map.entrySet().stream(), map.size(), "}", depth);
      case Map.Entry<?, ?> entry -> of(entry.getKey(), depth) + "=" + of(entry.getValue(), depth);
      case BitSet bits -> list("{", bits.stream().boxed(), bits.cardinality(), "}", depth);
      case Object array when array.getClass().isArray() ->
          list(
              "[",
              IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)),
              Array.getLength(array),
              "]",
              depth);
      default -> String.valueOf(value);
    };
  }

  private static String list(String open, Stream<?> items, int size, String close, int depth) {
    int shown = depth == 0 ? 0 : MAX_ITEMS;
    var rest =
        size > shown ? (shown > 0 ? ", " : "") + "... " + Quantities.count(size) + " in all" : "";
    return items
        .limit(shown)
        .map(item -> of(item, depth - 1))
        .collect(Collectors.joining(", ", open, rest + close));
  }
}
