package dev.bitsieve.shard;

import dev.bitsieve.job.Quantities;

/// What an operation on lines is expected to take, from its inputs' sizes and first lines.
///
/// @param inMemory whether the build side should fit, so that no scratch is needed
/// @param shards the shards of each pass
/// @param scratchBytes the most scratch in use at once if no line repeats or is screened out; for a
///   long pipe, whose size is unknown, all that is available
/// @param filterBits the size of the Bloom filter that keeps lines which cannot match off the disk,
///   or 0
/// @param screensFirst whether the smaller input is first read into that filter alone; the lines of
///   the other that pass it are then the build side, and need no scratch if they are few
public record LinePlan(
    boolean inMemory,
    int shards,
    int passes,
    long scratchBytes,
    long filterBits,
    boolean screensFirst,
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
