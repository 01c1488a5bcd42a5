package dev.bitsieve.sets;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The operations on plain collections, written from their descriptions.
public final class PlainSets<K> {
  private final List<List<K>> inputs;
  private final List<Set<K>> sets;
  private final Map<K, Long> times = new HashMap<>();

  public PlainSets(List<List<K>> inputs) {
    this.inputs = inputs;
    sets = inputs.stream().map(Set::copyOf).toList();
    inputs.forEach(input -> input.forEach(key -> times.merge(key, 1L, Long::sum)));
  }

  public long times(K key) {
    return times.get(key);
  }

  public Predicate<K> rule(Operation operation) {
    return switch (operation) {
      case INTERSECT -> key -> sets.stream().allMatch(set -> set.contains(key));
      case SUBTRACT -> key -> sets.stream().skip(1).noneMatch(set -> set.contains(key));
      case UNION, DISTINCT, OVERLAP, COUNTS -> _ -> true;
      case ONCE -> key -> times(key) == 1;
      case REPEATED -> key -> times(key) > 1;
    };
  }

  /// In the order of their first appearance.
  public List<K> result(Operation operation) {
    return inputs.stream().flatMap(List::stream).distinct().filter(rule(operation)).toList();
  }

  public Map<String, Long> regions() {
    return times.keySet().stream()
        .collect(Collectors.groupingBy(this::letters, Collectors.counting()));
  }

  public static Map<String, Long> regions(Overlap overlap) {
    return overlap.regions().stream()
        .collect(Collectors.toMap(Overlap.Region::letters, Overlap.Region::keys));
  }

  private String letters(K key) {
    return IntStream.range(0, sets.size())
        .filter(input -> sets.get(input).contains(key))
        .mapToObj(input -> "ABCDEFGH".substring(input, input + 1))
        .collect(Collectors.joining("+"));
  }
}
