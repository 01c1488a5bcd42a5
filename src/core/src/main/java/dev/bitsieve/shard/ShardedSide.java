package dev.bitsieve.shard;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.ScratchSpace;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/// The shards of one side. They stay in memory until their tables would outgrow an allowance.
final class ShardedSide implements Sharder.FrameSink {
  private final List<Shard> shards;
  private final long allowance;
  private final AtomicLong tableBytes = new AtomicLong();

  ShardedSide(int count, ScratchSpace scratch, long allowance) {
    shards = Stream.generate(() -> new Shard(scratch)).limit(count).toList();
    this.allowance = allowance;
  }

  Shard get(int shard) {
    return shards.get(shard);
  }

  /// The least that tables of all its lines take.
  long tableBytes() {
    return tableBytes.get();
  }

  boolean isInMemory() {
    return tableBytes.get() <= allowance && largestTableBytes() <= LineTable.MAX_BYTES;
  }

  long largestTableBytes() {
    return shards.stream().mapToLong(Shard::tableBytes).max().orElseThrow();
  }

  int count() {
    return shards.size();
  }

  long lines() {
    return shards.stream().mapToLong(Shard::lines).sum();
  }

  /// About the most that its frames have taken in memory.
  long peakHeldBytes() {
    return Math.min(allowance, shards.stream().mapToLong(Shard::bytes).sum());
  }

  @Override
  public void accept(int shard, byte[] bytes, int from, int to, int lines) {
    if (tableBytes.addAndGet(LineTable.bytesFor(lines, to - from)) <= allowance) {
      get(shard).hold(Arrays.copyOfRange(bytes, from, to + LineBlock.PADDING), 0, to - from, lines);
    } else {
      get(shard).spill(bytes, from, to, lines);
    }
  }

  void moveToDisk() {
    shards.forEach(Shard::moveToDisk);
  }

  void discard() {
    shards.forEach(Shard::discard);
  }
}
