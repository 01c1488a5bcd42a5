package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.sieve.Mesh;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
import dev.bitsieve.support.SpillFile;

/// How a job's memory is divided.
///
/// Each thread first gets room to read, route and write, which includes three copies of the longest
/// line allowed. The rest, `shared`, goes to buffers and the filter while sharding. While joining,
/// half goes to tables and half to the pieces that shards are cut into.
///
/// @param reserved what is set aside for putting the result in order
record Budget(Resources resources, ReadLimits limits, long shared, long reserved) {
  static final long MIN_MEMORY = 100_000;

  private static final int MAX_SHARDS = 2048;
  private static final long MAX_BUFFER_BYTES = 1 << 28;

  /// Beyond this, touching fresh memory and missing the cache in it cost more than spilling does.
  private static final long QUICK_RESIDENT_BYTES = 700_000_000;

  /// The lines whose table stays in a core's own cache.
  private static final int CACHED_LINES = 1 << 13;

  /// A table of more lines than this loses more to cache misses than cutting its shard costs.
  private static final int LINES_TO_CUT = 4 * CACHED_LINES;

  /// Likewise for a table that no shard is looked up in, which gains only half as much.
  private static final int LONE_LINES_TO_CUT = 1 << 18;

  /// Up to this many shards, sharding is as quick as with few.
  private static final int CHEAP_SHARDS = 128;

  /// The buffers of more shards than that stay in the cache only if they are small.
  private static final int SMALL_FRAME_BYTES = 1 << 12;

  /// @param readingBytes what decompressors need
  /// @param needsOrder whether to reserve a share for marks on rows, or the most frequent keys
  static Budget of(Resources given, long readingBytes, boolean needsOrder) {
    var asked = given.withinHeap().less(readingBytes, MIN_MEMORY, "An operation on lines");
    var limits = ReadLimits.of(asked.memory());
    long perThread = 3L * limits.maxLineBytes() + perThreadForShortLines(limits);
    int threads = asked.threadsFor(2 * perThread);
    long rest = asked.memory() - threads * perThread;
    long reserved = needsOrder ? rest / 8 : 0;
    return new Budget(asked.withThreads(threads), limits, rest - reserved, reserved);
  }

  private static long perThreadForShortLines(ReadLimits limits) {
    return limits.bytesPerThread() + 16L * limits.blockBytes();
  }

  /// What all threads hold while lines are short.
  long heldBytes() {
    return threads() * perThreadForShortLines(limits);
  }

  int threads() {
    return resources.threads();
  }

  /// A larger table would be pushed out of the cache by the text that streams past.
  long recentLinesBytes() {
    return Math.min(12L * limits.blockBytes(), Caches.OWN * 3 / 4);
  }

  /// The most that the tables of a build side in memory may take, if a filter is in use as it is
  /// read.
  long residentBytes(long filterBytes) {
    return shared - shared / 6 - Math.max(filterBytes, filterBytes(true));
  }

  /// As much of that as is quicker than scratch.
  long quickResidentBytes(long filterBytes) {
    return Math.min(QUICK_RESIDENT_BYTES - filterBytes, residentBytes(filterBytes));
  }

  long filterBytes(boolean besideResidentTables) {
    return besideResidentTables ? shared / 12 : shared / 4 * 3;
  }

  /// The most that one thread's table may take while shards from disk are joined.
  long tableBytes() {
    return Math.min(LineTable.MAX_BYTES, (shared - shared / 6) / 2 / threads());
  }

  /// What a table that needs `leastBytes` takes when it has all the slots that speed it up.
  static long roomyTableBytes(long leastBytes) {
    return 3 * leastBytes + 64;
  }

  /// What is left for lines to wait in while each thread has such a table.
  long roomBesideJoins(long leastBytes) {
    return quickResidentBytes(0) - threads() * roomyTableBytes(leastBytes);
  }

  /// Enough shards for each table to stay in the cache, if a shard is to be looked up in it.
  int shardsInMemory(Lines.Size build, boolean probeIsSharded) {
    return atLeast(probeIsSharded ? build.lines() / CACHED_LINES : loneShards(build), build);
  }

  /// Each shard on disk slows all writing, so there are only enough for each to be cut into pieces.
  int shardsOnDisk(Lines.Size build, long probeBytes) {
    if (probeBytes == 0 && loneShards(build) <= CHEAP_SHARDS) {
      return atLeast(loneShards(build), build);
    }
    long pieces = build.lines() / CACHED_LINES;
    long toFit = Math.max(build.bytes(), probeBytes) * 11 / 10 / mostToCut();
    return atLeast(Math.min(pieces, Math.max((long) Math.sqrt((double) pieces), toFit + 1)), build);
  }

  private static long loneShards(Lines.Size build) {
    long cheap = Math.min(CHEAP_SHARDS / 2, build.lines() / CACHED_LINES);
    return Math.max(cheap, build.lines() * 11 / 10 / LONE_LINES_TO_CUT + 1);
  }

  private int atLeast(long shards, Lines.Size build) {
    return Math.max(
        affordable(shards), shardsToFit(LineTable.bytesFor(build.lines(), build.bytes())));
  }

  /// Enough shards for each table to fit, if their buffers allow so many.
  int shardsToFit(long tableBytes) {
    return affordable(Math.max(4L * threads(), Math.ceilDiv(tableBytes, tableBytes() / 2)));
  }

  /// For a pipe: few enough to be quick if it is short, and enough to cut if it is long.
  int shardsForUnknownSize() {
    return affordable(MAX_SHARDS / 4);
  }

  private int affordable(long shards) {
    long most = Math.min(MAX_SHARDS, bufferBytes() / Math.max(64, limits.blockBytes() / 4));
    return (int) Math.max(2, Math.min(shards, most));
  }

  /// The pieces to cut a shard into, or 1 if there is no need or no room.
  int piecesFor(long buildLines, long buildBytes, long probeBytes) {
    return buildLines > (probeBytes == 0 ? LONE_LINES_TO_CUT : LINES_TO_CUT)
            && Math.max(buildBytes, probeBytes) <= mostToCut()
        ? (int) (buildLines / CACHED_LINES)
        : 1;
  }

  /// There are two sides, and a hot line can make either take twice its room.
  private long mostToCut() {
    return tableBytes() * 2 / 9;
  }

  Mesh.Room roomForSieve(long scratch) {
    return new Mesh.Room(
        shared - shared / 8, threads(), Math.max(64, limits.blockBytes() / 4), scratch);
  }

  /// What is left while so many bytes are in other use.
  Budget less(long bytes) {
    return new Budget(resources, limits, shared - bytes, reserved);
  }

  /// One thread's buffers, with up to a frame for each shard.
  byte[] newBuffers(int shards, boolean framesAreHeld) {
    int frameBytes =
        framesAreHeld && shards > CHEAP_SHARDS ? SMALL_FRAME_BYTES : SpillFile.FRAME_BYTES;
    return new byte[shards * Math.clamp(bufferBytes() / shards, 2 * LineBlock.PADDING, frameBytes)];
  }

  private long bufferBytes() {
    return Math.min(MAX_BUFFER_BYTES, shared / 6 / threads());
  }
}
