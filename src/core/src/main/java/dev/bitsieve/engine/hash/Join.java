package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.Lines;
import dev.bitsieve.sets.Operation;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// An operation as a hash join. The keys of the build sides go into a table, and those of the probe
/// sides only change the states of keys that are there. A side that asks comes last.
record Join(Operation operation, List<Side> build, List<Side> probe) {
  /// What a join finds out, beside the states.
  enum Goal {
    KEYS,
    /// The first row of each key, among the rows of the first side.
    FIRST_ROWS,
    /// Every row of the first side whose key all other sides have.
    MATCHING_ROWS
  }

  static Join of(Operation operation, List<List<Lines>> inputs, Goal goal, Sizes sizes) {
    var table = new Payload(goal == Goal.FIRST_ROWS, operation == Operation.COUNTS);
    var sides =
        IntStream.range(0, inputs.size())
            .mapToObj(number ->
                new Side(
                    number,
                    inputs.get(number),
                    operation.marksRepeats() ? Operation.AGAIN : 1 << number,
                    number == 0 && goal != Goal.KEYS ? Payload.ROW : Payload.NONE,
                    number == 0 && goal == Goal.MATCHING_ROWS))
            .toList();
    if (goal == Goal.MATCHING_ROWS && sides.size() == 1) {
      return of(operation, List.of(inputs.getFirst(), inputs.getFirst()), goal, sizes);
    }
    if (!operation.filtersFirstSide()) {
      return new Join(operation, sides.stream().map(s -> s.carrying(table)).toList(), List.of());
    }
    var candidates =
        goal == Goal.MATCHING_ROWS
            ? sides.subList(1, sides.size())
            : operation == Operation.INTERSECT ? sides : sides.subList(0, 1);
    return buildingOn(smallest(candidates, sizes), table, operation, sides);
  }

  private static Side smallest(List<Side> sides, Sizes sizes) {
    return sides.stream().min(Comparator.comparingLong(s -> sizes.bytes(List.of(s)))).orElseThrow();
  }

  private static Join buildingOn(Side built, Payload table, Operation operation, List<Side> all) {
    var others =
        all.stream()
            .filter(side -> side.number() != built.number())
            .sorted(Comparator.comparing(Side::asks));
    return new Join(operation, List.of(built.carrying(table)), others.toList());
  }

  /// What its tables keep with each key.
  Payload payload() {
    return build.getFirst().payload();
  }

  List<Side> sides() {
    return Stream.concat(build.stream(), probe.stream()).toList();
  }

  boolean asks() {
    return !probe.isEmpty() && probe.getLast().asks();
  }

  /// Whether to stream the probe sides past build sides that are in memory, given the bytes of
  /// their records and the `room` that is left.
  boolean streamsProbe(long buildBytes, long probeBytes, long room) {
    return asks() || probeBytes > Math.min(room, 2 * buildBytes);
  }

  /// The state of a key that every side holds but the one that asks.
  int matchingState() {
    return (1 << (build.size() + probe.size())) - 2;
  }

  /// For each state, whether a key in it is part of the result.
  boolean[] keptStates() {
    int sides = build.size() + probe.size();
    var kept = new boolean[1 << Math.max(2, sides)];
    for (int state = 0; state < kept.length; state++) {
      kept[state] = operation.keeps(state, sides);
    }
    return kept;
  }

  /// The side whose keys can screen those of all others, if a key of the result must be in it.
  Side screener() {
    return asks() ? probe.getLast() : build.getFirst();
  }

  /// The join to do once the [#screener()] has been read into a filter: another side is built on,
  /// of which little may be left.
  Join pastScreen(Sizes sizes) {
    return asks() ? this : buildingOn(smallest(probe, sizes), payload(), operation, sides());
  }

  /// The work of reading all inputs once.
  long extent() {
    return sides().stream().mapToLong(Join::extent).sum();
  }

  static long extent(Side side) {
    return side.inputs().stream().mapToLong(lines -> lines.extent().amount()).sum();
  }
}
