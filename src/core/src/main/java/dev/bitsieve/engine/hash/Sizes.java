package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.Lines;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// The sizes of a run's inputs: estimates from their first lines, until a reading corrects them.
final class Sizes {
  private final IdentityHashMap<Lines, Optional<Lines.Size>> sizes = new IdentityHashMap<>();
  private final Set<Lines> measured = Collections.newSetFromMap(new IdentityHashMap<>());

  Sizes(List<Lines> inputs) {
    inputs.forEach(input -> sizes.computeIfAbsent(input, Lines::size));
  }

  /// A pipe stays without a size, since it cannot be read again.
  void measured(Lines input, Lines.Size size) {
    sizes.computeIfPresent(input, (_, estimate) -> estimate.map(_ -> size));
    measured.add(input);
  }

  boolean canBeReadAgain() {
    return sizes.values().stream().allMatch(Optional::isPresent);
  }

  /// The start of a compressed file, or of a column, may be nothing like the rest.
  boolean mayBeFarOff() {
    return sizes.keySet().stream().anyMatch(input -> !measured.contains(input) && !input.isPlain());
  }

  /// The keys of these sides and the bytes of their records, unless a pipe is among them.
  Optional<Lines.Size> of(List<Side> sides) {
    long lines = 0;
    long bytes = 0;
    for (var side : sides) {
      for (var input : side.inputs()) {
        var size = sizes.getOrDefault(input, Optional.empty());
        if (size.isEmpty()) {
          return size;
        }
        lines += size.get().lines();
        bytes += size.get().bytes() + size.get().lines() * side.payload().bytes();
      }
    }
    return Optional.of(new Lines.Size(lines, bytes));
  }

  /// A pipe counts as larger than any file.
  long bytes(List<Side> sides) {
    return of(sides).map(Lines.Size::bytes).orElse(Long.MAX_VALUE / 2);
  }

  /// The tables of `share` of these sides, or a size past any memory if that is unknown.
  long tableBytes(List<Side> sides, double share) {
    return of(sides)
        .map(size -> (long) (share * (double) LineTable.bytesFor(size.lines(), size.bytes())))
        .orElse(Long.MAX_VALUE / 2);
  }
}
