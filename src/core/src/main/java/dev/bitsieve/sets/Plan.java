package dev.bitsieve.sets;

import dev.bitsieve.job.Quantities;

/// What a set operation is expected to take, from its inputs' sizes and first lines.
///
/// @param shards the shards of each pass, or the pieces of its bitmaps
/// @param scratchBytes the most scratch in use at once if no key repeats, and only those of a far
///   larger side are screened out; for a long pipe, whose size is unknown, all that is available
/// @param filterBits the size of the Bloom filter that keeps lines which cannot match off the disk,
///   or 0
/// @param screensFirst whether the smaller input is first read into that filter alone; the lines of
///   the other that pass it are then the build side, and need no scratch if they are few
/// @param fingerprintBits the bits of each line that go to scratch first, to find the lines that
///   cannot match, or 0; the other figures then hold if all lines might
public record Plan(
    Method method,
    boolean inMemory,
    int shards,
    int passes,
    long scratchBytes,
    long filterBits,
    boolean screensFirst,
    int fingerprintBits,
    int threads,
    long memory,
    int maxLineBytes) {

  /// How equal keys are brought together.
  public enum Method {
    /// A few integers are sorted.
    SORTING,
    /// Integers are set in bitmaps.
    BITMAPS,
    /// Keys are sharded by their hashes, and joined in tables.
    HASHING
  }

  /// The method, in a few words.
  public String describeMethod() {
    return switch (method) {
      case SORTING -> "sorting";
      case BITMAPS -> "bitmaps";
      case HASHING -> Quantities.count(shards, "shard");
    };
  }

  @Override
  public String toString() {
    return "Plan: %s, %s, %s on %s within %s"
        .formatted(
            describeMethod(),
            passes == 1 ? "1 pass" : (fingerprintBits > 0 ? "up to " : "") + passes + " passes",
            scratchBytes == 0
                ? "no scratch"
                : "up to " + Quantities.bytes(scratchBytes) + " of scratch",
            Quantities.count(threads, "thread"),
            Quantities.bytes(memory));
  }
}
