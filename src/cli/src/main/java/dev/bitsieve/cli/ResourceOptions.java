package dev.bitsieve.cli;

import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// `--memory` and `--threads`.
final class ResourceOptions {
  private static final long MIN_PROCESS_MEMORY = 128_000_000;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description =
          "Bound on the whole process, 128M or more (in a notebook, on the job). 1G is 10^9 bytes, 1Gi is 2^30. Default: 1G for lines, else up to half the machine; less in a small container.")
  @Nullable Long memory;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The most threads. Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  Resources resources(Console console) {
    return resources(console, Long.MAX_VALUE);
  }

  /// In a terminal the launcher has already turned `--memory` into the heap's limit.
  Resources resources(Console console, long defaultMemory) {
    if (console instanceof Console.Terminal && memory != null && memory < MIN_PROCESS_MEMORY) {
      throw new IllegalArgumentException(
          "--memory bounds the whole process and must be at least 128M, but is "
              + Quantities.bytes(memory)
              + ".");
    }
    return new Resources(threads, Math.min(memory == null ? defaultMemory : memory, Heap.usable()));
  }
}
