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

/// The shards of some sides. They stay in memory until they would outgrow an allowance.
final class ShardSet {
  private final List<Shard> shards;
  private final long allowance;
  private final int extraPerLine;
  private final AtomicLong charged = new AtomicLong();

  /// The memory that shards may take.
  ///
  /// @param asTables whether they must fit as tables, and not just as frames
  record Allowance(long bytes, boolean asTables) {
    static final Allowance NONE = new Allowance(0, false);
    static final Allowance ANY = new Allowance(Long.MAX_VALUE, false);
  }

  ShardSet(List<Side> sides, int count, ScratchSpace scratch, Allowance allowance) {
    shards =
        Stream.generate(() -> new Shard(sides.stream().map(s -> new Part(s, scratch)).toList()))
            .limit(count)
            .toList();
    this.allowance = allowance.bytes;
    extraPerLine = allowance.asTables ? LineTable.MIN_BYTES_PER_LINE : 0;
  }

  Shard get(int shard) {
    return shards.get(shard);
  }

  /// The least that tables of all its lines take.
  long tableBytes() {
    return LineTable.bytesFor(lines(), bytes());
  }

  /// The bytes of its records.
  long bytes() {
    return shards.stream().mapToLong(Shard::bytes).sum();
  }

  boolean isInMemory() {
    return charged.get() <= allowance && largestTableBytes() <= LineTable.MAX_BYTES;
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
    return Math.min(allowance, bytes());
  }

  /// Takes the frames of the side that has this place among its sides.
  Sharder.FrameSink sink(int place) {
    return (shard, bytes, from, to, lines) -> {
      var part = get(shard).parts().get(place);
      if (charged.addAndGet(to - from + (long) extraPerLine * lines) <= allowance) {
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
