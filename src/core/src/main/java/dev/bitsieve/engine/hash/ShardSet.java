package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.Part;
import dev.bitsieve.engine.hash.batch.Sharder;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.ScratchSpace;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/// The shards of some sides. They stay in memory until their tables would outgrow an allowance.
final class ShardSet {
  private final List<Shard> shards;
  private final long allowance;
  private final AtomicLong tableBytes = new AtomicLong();

  ShardSet(List<Side> sides, int count, ScratchSpace scratch, long allowance) {
    shards =
        Stream.generate(() -> new Shard(sides.stream().map(s -> new Part(s, scratch)).toList()))
            .limit(count)
            .toList();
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

  /// Takes the frames of the side that has this place among its sides.
  Sharder.FrameSink sink(int place) {
    return (shard, bytes, from, to, lines) -> {
      var part = get(shard).parts().get(place);
      if (tableBytes.addAndGet(LineTable.bytesFor(lines, to - from)) <= allowance) {
        part.hold(Arrays.copyOfRange(bytes, from, to + LineBlock.PADDING), 0, to - from, lines);
      } else {
        part.spill(bytes, from, to, lines);
      }
    };
  }

  void moveToDisk() {
    shards.forEach(shard -> shard.parts().forEach(Part::moveToDisk));
  }

  void discard() {
    shards.forEach(Shard::discard);
  }
}
