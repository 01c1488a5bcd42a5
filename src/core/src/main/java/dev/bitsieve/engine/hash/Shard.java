package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Part;
import dev.bitsieve.engine.hash.batch.Side;
import java.util.List;

/// The keys of some sides that have one range of hashes, in a part for each side.
record Shard(List<Part> parts) {
  long lines() {
    return parts.stream().mapToLong(Part::lines).sum();
  }

  /// The bytes of its records.
  long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  /// The least that a table of its lines takes.
  long tableBytes() {
    return LineTable.bytesFor(lines(), bytes());
  }

  List<Side> sides() {
    return parts.stream().map(part -> part.side).toList();
  }

  void discard() {
    parts.forEach(Part::discard);
  }
}
