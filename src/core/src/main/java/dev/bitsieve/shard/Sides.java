package dev.bitsieve.shard;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.input.Lines;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The inputs as a hash join sees them.
///
/// @param buildSize none if a pipe is part of it
record Sides(
    List<Lines> build,
    @Nullable Lines probe,
    Optional<Lines.Size> buildSize,
    Optional<Lines.Size> probeSize) {

  /// Only an intersection can swap its inputs; it builds on the smaller.
  static Sides of(LineOperation operation, List<Lines> inputs) {
    var first = inputs.getFirst().size();
    var second = inputs.size() > 1 ? inputs.getLast().size() : Optional.of(new Lines.Size(0, 0));
    if (!operation.hasProbeSide()) {
      var both =
          first.flatMap(
              a -> second.map(b -> new Lines.Size(a.lines() + b.lines(), a.bytes() + b.bytes())));
      return new Sides(inputs, null, both, Optional.of(new Lines.Size(0, 0)));
    }
    return operation == LineOperation.INTERSECT && bytes(second) < bytes(first)
        ? new Sides(inputs.subList(1, 2), inputs.getFirst(), second, first)
        : new Sides(inputs.subList(0, 1), inputs.getLast(), first, second);
  }

  private static long bytes(Optional<Lines.Size> size) {
    return size.map(Lines.Size::bytes).orElse(Long.MAX_VALUE);
  }

  Sides swapped() {
    return new Sides(List.of(requireNonNull(probe)), build.getFirst(), probeSize, buildSize);
  }

  boolean canBeReadAgain() {
    return buildSize.isPresent() && probeSize.isPresent();
  }

  /// The bytes of the sides whose size is known.
  long knownBytes() {
    return buildSize.map(Lines.Size::bytes).orElse(0L)
        + probeSize.map(Lines.Size::bytes).orElse(0L);
  }

  /// The tables of `share` of the build side, or a size past any memory if that is unknown.
  long tableBytes(double share) {
    return tableBytes(buildSize, share);
  }

  /// Likewise for the probe side.
  long probeTableBytes(double share) {
    return tableBytes(probeSize, share);
  }

  private static long tableBytes(Optional<Lines.Size> side, double share) {
    return side.map(
            size -> (long) (share * (double) LineTable.bytesFor(size.lines(), size.bytes())))
        .orElse(Long.MAX_VALUE / 2);
  }

  /// The work of reading all inputs once.
  long extent() {
    return Stream.concat(build.stream(), Stream.ofNullable(probe))
        .mapToLong(lines -> lines.extent().amount())
        .sum();
  }
}
