package dev.bitsieve.shard;

import dev.bitsieve.input.LineBlock;
import dev.bitsieve.input.ReadLimits;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Resources;

/// How a job's memory is divided.
///
/// Each thread first gets room to read, route and write, which includes three copies of the longest
/// line allowed. The rest, `shared`, goes to buffers and the filter while sharding, and to tables
/// while joining.
record Budget(Resources resources, ReadLimits limits, long shared) {
  static final long MIN_MEMORY = 100_000;

  private static final int MAX_SHARDS = 2048;
  private static final long CACHED_TABLE_BYTES = 1_500_000;

  static Budget of(Resources asked) {
    asked.require(MIN_MEMORY, "An operation on lines");
    if (asked.memory() > Runtime.getRuntime().maxMemory()) {
      return of(asked.withMemory(Heap.usable()));
    }
    var limits = ReadLimits.of(asked.memory());
    long perThread = 3L * limits.maxLineBytes() + perThreadForShortLines(limits);
    int threads = asked.threadsFor(2 * perThread);
    return new Budget(asked.withThreads(threads), limits, asked.memory() - threads * perThread);
  }

  private static long perThreadForShortLines(ReadLimits limits) {
    return limits.bytesPerThread() + 16L * limits.blockBytes();
  }

  /// What all threads hold while lines are short.
  long threadBytes() {
    return threads() * perThreadForShortLines(limits);
  }

  int threads() {
    return resources.threads();
  }

  long recentLinesBytes() {
    return 12L * limits.blockBytes();
  }

  /// The most that the tables of a build side in memory may take, if a filter is in use as it is
  /// read.
  long residentBytes(long filterBytes) {
    return shared - shared / 6 - Math.max(filterBytes, filterBytes(true));
  }

  long filterBytes(boolean besideResidentTables) {
    return besideResidentTables ? shared / 12 : shared / 4 * 3;
  }

  /// The most that one thread's table may take while shards are joined.
  long tableBytes() {
    return Math.min(LineTable.MAX_BYTES, (shared - shared / 6) / threads());
  }

  /// Enough shards for each table to stay in the cache, if their buffers allow so many.
  int shardsFor(long tableBytes) {
    long wanted = Math.ceilDiv(tableBytes, Math.min(CACHED_TABLE_BYTES, tableBytes() / 2));
    long affordable = bufferBytes() / Math.max(64, limits.blockBytes() / 4);
    return (int)
        Math.max(2, Math.min(Math.max(wanted, 4L * threads()), Math.min(MAX_SHARDS, affordable)));
  }

  int frameBytes(int shards) {
    return Math.clamp(
        bufferBytes() / shards * 8 / 9 - 3 * LineBlock.PADDING, 16, limits.blockBytes());
  }

  private long bufferBytes() {
    return shared / 6 / threads();
  }
}
