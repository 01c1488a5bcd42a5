package dev.bitsieve.input.block;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Quantities;

/// The buffer sizes that a memory budget allows a reader of lines.
///
/// @param blockBytes how much a thread reads at a time
/// @param maxLineBytes the longest line: 16 MiB, or 1/32 of a smaller budget
public record ReadLimits(int blockBytes, int maxLineBytes) {
  /// The longest line under any budget.
  public static final int MAX_LINE_BYTES = 16 << 20;

  public static ReadLimits of(long memory) {
    return new ReadLimits(
        Math.clamp(memory / 512, 64, 1 << 17), Math.clamp(memory / 32, 64, MAX_LINE_BYTES));
  }

  /// The most that one thread holds for a block of short lines, with their offsets and hashes.
  public long bytesPerThread() {
    return 24L * blockBytes;
  }

  /// The error for a line at `place` that is past the limit.
  public BitsieveException tooLong(String place) {
    return new BitsieveException(
        "%s: the line is longer than the limit of %s. %s"
            .formatted(
                place,
                Quantities.bytes(maxLineBytes),
                maxLineBytes < MAX_LINE_BYTES
                    ? "A line may take 1/32 of a job's memory, up to 16 MiB: raise "
                        + Caller.terms("--memory", "memory(size)")
                        + "."
                    : "Check that this is a text file, or split the line."));
  }
}
