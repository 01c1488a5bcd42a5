package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;

/// One thread's buffers, which gather lines by shard and hand them on as frames.
///
/// The buffers share one array, so that placing a line touches nothing far away but its own place.
public final class Sharder implements Outlet {
  /// Takes `lines` records, which lie from `from` to `to`. The array is reused.
  public interface FrameSink {
    void accept(int shard, byte[] bytes, int from, int to, int lines);
  }

  private final int shards;
  private final int start;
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
  public Sharder(int shards, byte[] buffers, FrameSink sink) {
    this(shards, buffers, 0, buffers.length, sink);
  }

  /// Uses only the part of `buffers` from `start` up to `end`.
  public Sharder(int shards, byte[] buffers, int start, int end, FrameSink sink) {
    this.start = start;
    this.shards = shards;
    this.buffers = buffers;
    this.sink = sink;
    int each = (end - start) / shards;
    // An odd number of cache lines, or buffers that fill evenly would compete for one cache set.
    stride = each < 512 ? each : 64 * ((each / 64 - 1) | 1);
    frameBytes = stride - LineBlock.PADDING;
    filled = new long[shards];
  }

  public static int shardOf(long hash, int shards) {
    return (int) (((hash >>> 32) * shards) >>> 32);
  }

  @Override
  public long bytes() {
    return buffers.length;
  }

  @Override
  public void addAll(LineBatch batch) {
    for (int i = 0; (i = addWhileRoom(batch, i)) < batch.count; ) {
      int shard = shardOf(batch.hashes[i], shards);
      int most = Records.MAX_PREFIX + batch.lengths[i] + batch.payload.bytes();
      if (most <= frameBytes) {
        flush(shard, sink);
      } else {
        if (own.length < most + LineBlock.PADDING) {
          own = new byte[most + LineBlock.PADDING];
        }
        sink.accept(shard, own, 0, Records.put(batch, i++, own, 0), 1);
      }
    }
  }

  /// Returns the first line that its buffer has no room for. Placing the lines before copying any
  /// lets the copies' cache misses overlap.
  private int addWhileRoom(LineBatch batch, int from) {
    int to = place(batch, from);
    if (batch.payload.bytes() == 0) {
      for (int i = from; i < to; i++) {
        Records.put(batch.bytes, batch.starts[i], batch.lengths[i], buffers, places[i]);
      }
    } else {
      for (int i = from; i < to; i++) {
        Records.put(batch, i, buffers, places[i]);
      }
    }
    return to;
  }

  private int place(LineBatch batch, int from) {
    int payloadBytes = batch.payload.bytes();
    int i = from;
    for (; i < batch.count; i++) {
      int shard = shardOf(batch.hashes[i], shards);
      int size = Records.prefix(batch.lengths[i]) + batch.lengths[i] + payloadBytes;
      long held = filled[shard];
      if ((int) held + size > frameBytes) {
        break;
      }
      places[i] = start + shard * stride + (int) held;
      filled[shard] = held + (1L << 32) + size;
    }
    return i;
  }

  @Override
  public void finish() {
    finishInto(sink);
  }

  /// Gives what is left in the buffers to `last`. They are not written to again.
  public void finishInto(FrameSink last) {
    for (int shard = 0; shard < shards; shard++) {
      flush(shard, last);
    }
  }

  private void flush(int shard, FrameSink to) {
    long held = filled[shard];
    if (held != 0) {
      Job.checkStop();
      int from = start + shard * stride;
      to.accept(shard, buffers, from, from + (int) held, (int) (held >>> 32));
      filled[shard] = 0;
    }
  }
}
