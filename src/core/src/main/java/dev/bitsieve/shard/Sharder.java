package dev.bitsieve.shard;

import dev.bitsieve.input.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.SpillFile;

/// One thread's buffers, which gather lines by shard and hand them on as frames.
final class Sharder {
  /// Takes a frame of `lines` records. The array is reused.
  interface FrameSink {
    void accept(int shard, byte[] frame, int end, int lines);
  }

  private final int shards;
  private final int frameBytes;
  private final int stride;
  private final FrameSink sink;
  private final byte[] buffers;
  private final int[] filled;
  private final int[] lineCounts;
  private final byte[] frame;

  Sharder(int shards, int frameBytes, FrameSink sink) {
    this.shards = shards;
    this.frameBytes = frameBytes;
    this.sink = sink;
    stride = frameBytes + LineBlock.PADDING;
    buffers = new byte[shards * stride];
    filled = new int[shards];
    lineCounts = new int[shards];
    frame = new byte[SpillFile.HEADER + stride];
  }

  static int shardOf(long hash, int shards) {
    return (int) (((hash >>> 32) * shards) >>> 32);
  }

  long bytes() {
    return (long) buffers.length + frame.length;
  }

  void addAll(LineBatch batch) {
    for (int i = addWhileRoom(batch, 0); i < batch.count; i = addWhileRoom(batch, i)) {
      int shard = shardOf(batch.hashes[i], shards);
      if (Records.MAX_PREFIX + batch.lengths[i] <= frameBytes) {
        flush(shard);
      } else {
        var own =
            new byte[SpillFile.HEADER + Records.MAX_PREFIX + batch.lengths[i] + LineBlock.PADDING];
        sink.accept(
            shard,
            own,
            Records.put(batch.bytes, batch.starts[i], batch.lengths[i], own, SpillFile.HEADER),
            1);
        i++;
      }
    }
  }

  /// Returns the first line that its buffer has no room for. With no calls in it, the loop is
  /// tight.
  private int addWhileRoom(LineBatch batch, int from) {
    int i = from;
    for (; i < batch.count; i++) {
      int shard = shardOf(batch.hashes[i], shards);
      int length = batch.lengths[i];
      if (filled[shard] + Records.MAX_PREFIX + length > frameBytes) {
        break;
      }
      int start = shard * stride;
      filled[shard] =
          Records.put(batch.bytes, batch.starts[i], length, buffers, start + filled[shard]) - start;
      lineCounts[shard]++;
    }
    return i;
  }

  void finish() {
    for (int shard = 0; shard < shards; shard++) {
      if (lineCounts[shard] > 0) {
        flush(shard);
      }
    }
  }

  private void flush(int shard) {
    Job.checkStop();
    System.arraycopy(buffers, shard * stride, frame, SpillFile.HEADER, filled[shard]);
    sink.accept(shard, frame, SpillFile.HEADER + filled[shard], lineCounts[shard]);
    filled[shard] = 0;
    lineCounts[shard] = 0;
  }
}
