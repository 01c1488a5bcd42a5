package dev.bitsieve.bloom;

import java.util.List;

/// What a filter reads for one key, in the terms of its own mechanism.
public sealed interface Lookup {
  /// Bits or counters anywhere in the table: the [Explanation#positions()].
  record Scattered() implements Lookup {}

  /// One bit in each word of one block.
  record Block(long number, long blocks) implements Lookup {}

  /// Bits in each stage, the oldest first.
  record Stages(List<Stage> stages) implements Lookup {}

  /// A stage, and the key's `positions` in it, which are counted through all stages.
  record Stage(long bits, long capacity, List<Long> positions) {}

  /// The two of all `buckets` that could hold `fingerprint`.
  record Buckets(long buckets, long fingerprint, List<Bucket> two) implements Lookup {}

  /// A bucket, with a fingerprint for each slot, where 0 is an empty one.
  record Bucket(long number, List<Long> fingerprints) {}

  /// Three of all `slots`, in neighbouring segments, which should XOR to `fingerprint`.
  record Segments(long slots, int segmentLength, int bits, long fingerprint, List<Slot> three)
      implements Lookup {}

  record Slot(long number, long value) {}

  /// The `values` of 64 slots from `start` on. Those that have a bit in `picks` should XOR to
  /// `fingerprint`.
  record Band(long slots, long start, int bits, long fingerprint, long picks, List<Long> values)
      implements Lookup {}
}
