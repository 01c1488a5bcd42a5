package dev.bitsieve.shard;

import dev.bitsieve.job.Quantities;

/// What an operation on lines is expected to take, from its inputs' sizes and first lines.
///
/// @param inMemory whether the build side should fit, so that no scratch is needed
/// @param shards the shards of each pass
/// @param scratchBytes the most scratch in use at once if no line repeats or is screened out; for a
///   long pipe, whose size is unknown, all that is available
/// @param filterBits the size of the Bloom filter that screens the probe side, or 0 for none
public record LinePlan(
    boolean inMemory,
    int shards,
    int passes,
    long scratchBytes,
    long filterBits,
    int threads,
    long memory,
    int maxLineBytes) {

  @Override
  public String toString() {
    return "Plan: %s, %s, %s on %s within %s"
        .formatted(
            Quantities.count(shards, "shard"),
            passes == 1 ? "1 pass" : passes + " passes",
            inMemory ? "no scratch" : "up to " + Quantities.bytes(scratchBytes) + " of scratch",
            Quantities.count(threads, "thread"),
            Quantities.bytes(memory));
  }
}
