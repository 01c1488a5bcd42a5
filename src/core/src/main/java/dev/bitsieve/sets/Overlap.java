package dev.bitsieve.sets;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// How many keys lie in exactly which inputs. The inputs are lettered by position, from A.
///
/// @param inputs their names
/// @param regions those that hold a key: single inputs first, then pairs, and so on
public record Overlap(List<String> inputs, List<Region> regions) {
  /// The keys that are in some inputs and in no other.
  ///
  /// @param members a bit for each of those inputs, the lowest for A
  public record Region(int members, long keys) {
    public boolean includes(int input) {
      return ((members >> input) & 1) != 0;
    }

    /// Such as `A+C`.
    public String letters() {
      return IntStream.range(0, Operation.MAX_SIDES)
          .filter(this::includes)
          .mapToObj(Overlap::letter)
          .collect(Collectors.joining("+"));
    }
  }

  /// From the number of keys in each state.
  public static Overlap of(List<String> inputs, long[] keysByState) {
    return new Overlap(
        List.copyOf(inputs),
        IntStream.range(1, keysByState.length)
            .filter(state -> keysByState[state] > 0)
            .mapToObj(state -> new Region(state, keysByState[state]))
            .sorted(
                Comparator.comparingInt((Region region) -> Integer.bitCount(region.members))
                    .thenComparing(Region::letters))
            .toList());
  }

  public static String letter(int input) {
    return Character.toString('A' + input);
  }

  /// The keys that are in exactly these inputs, such as `A+C`.
  public long exactly(String letters) {
    int members = membersOf(letters);
    return regions.stream().filter(r -> r.members == members).mapToLong(Region::keys).sum();
  }

  /// The keys that are in all of these inputs, whichever others hold them too.
  public long inAll(String letters) {
    int members = membersOf(letters);
    return regions.stream().filter(r -> (members & ~r.members) == 0).mapToLong(Region::keys).sum();
  }

  /// The keys that are in any input.
  public long total() {
    return regions.stream().mapToLong(Region::keys).sum();
  }

  private int membersOf(String letters) {
    var last = letter(inputs.size() - 1);
    if (!letters.matches("[A-%s](\\+[A-%s])*".formatted(last, last))) {
      throw new IllegalArgumentException(
          "'%s' names no inputs. Join letters from A to %s, as in A+B.".formatted(letters, last));
    }
    return letters.replace("+", "").chars().map(c -> 1 << (c - 'A')).reduce(0, (a, b) -> a | b);
  }

  /// A line for each region: its letters, `separator`, and its number of keys.
  String lines(char separator) {
    return regions.stream()
        .map(region -> region.letters() + separator + region.keys + "\n")
        .collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return lines('\t').stripTrailing();
  }
}
