package dev.bitsieve.shard;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;

/// One thread's buffers, which gather lines by shard and hand them on as frames.
///
/// The buffers share one array, so that placing a line touches nothing far away but its own place.
final class Sharder {
  /// Takes `lines` records, which lie from `from` to `to`. The array is reused.
  interface FrameSink {
    void accept(int shard, byte[] bytes, int from, int to, int lines);
  }

  private final int shards;
  private final int stride;
  private final int frameBytes;
  private final FrameSink sink;
  private final byte[] buffers;

  // For each shard, its lines in the high half and their bytes in the low.
  private final long[] filled;
  private final int[] places = new int[LineBatch.CAPACITY];

  // A frame for a line that is longer than a buffer.
  private byte[] own = new byte[0];

  /// Divides `buffers` between the shards.
  Sharder(int shards, byte[] buffers, FrameSink sink) {
    this.shards = shards;
    this.buffers = buffers;
    this.sink = sink;
    int each = buffers.length / shards;
    // An odd number of cache lines, or buffers that fill evenly would compete for one cache set.
    stride = each < 512 ? each : 64 * ((each / 64 - 1) | 1);
    frameBytes = stride - LineBlock.PADDING;
    filled = new long[shards];
  }

  static int shardOf(long hash, int shards) {
    return (int) (((hash >>> 32) * shards) >>> 32);
  }

  long bytes() {
    return buffers.length;
  }

  void addAll(LineBatch batch) {
    for (int i = 0; (i = addWhileRoom(batch, i)) < batch.count; ) {
      int shard = shardOf(batch.hashes[i], shards);
      int length = batch.lengths[i];
      if (Records.MAX_PREFIX + length <= frameBytes) {
        flush(shard, sink);
      } else {
        if (own.length < Records.MAX_PREFIX + length + LineBlock.PADDING) {
          own = new byte[Records.MAX_PREFIX + length + LineBlock.PADDING];
        }
        sink.accept(shard, own, 0, Records.put(batch.bytes, batch.starts[i++], length, own, 0), 1);
      }
    }
  }

  /// Returns the first line that its buffer has no room for. Placing the lines before copying any
  /// lets the copies' cache misses overlap.
  private int addWhileRoom(LineBatch batch, int from) {
    int to = place(batch, from);
    for (int i = from; i < to; i++) {
      Records.put(batch.bytes, batch.starts[i], batch.lengths[i], buffers, places[i]);
    }
    return to;
  }

  private int place(LineBatch batch, int from) {
    int i = from;
    for (; i < batch.count; i++) {
      int shard = shardOf(batch.hashes[i], shards);
      int size = Records.prefix(batch.lengths[i]) + batch.lengths[i];
      long held = filled[shard];
      if ((int) held + size > frameBytes) {
        break;
      }
      places[i] = shard * stride + (int) held;
      filled[shard] = held + (1L << 32) + size;
    }
    return i;
  }

  void finish() {
    finishInto(sink);
  }

  /// Gives what is left in the buffers to `last`. They are not written to again.
  void finishInto(FrameSink last) {
    for (int shard = 0; shard < shards; shard++) {
      flush(shard, last);
    }
  }

  private void flush(int shard, FrameSink to) {
    long held = filled[shard];
    if (held != 0) {
      Job.checkStop();
      to.accept(shard, buffers, shard * stride, shard * stride + (int) held, (int) (held >>> 32));
      filled[shard] = 0;
    }
  }
}
