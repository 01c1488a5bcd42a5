package dev.bitsieve.shard;

import dev.bitsieve.input.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.SpillFile;
import java.util.stream.Stream;

/// One thread's buffers, which gather lines by shard and hand them on as frames.
///
/// Lines first go to a small stage for each shard. The stages stay in the cache, whereas writing
/// each line straight into one of a thousand large buffers would miss it every time.
final class Sharder {
  private static final int ALL_STAGES_BYTES = 1 << 18;

  /// Takes a frame of `lines` records. The array is reused.
  interface FrameSink {
    void accept(int shard, byte[] frame, int end, int lines);
  }

  private final int shards;
  private final int frameBytes;
  private final int stageBytes;
  private final FrameSink sink;
  private final byte[] stages;
  private final int[] staged;
  private final int[] stagedLines;
  private final Frame[] frames;

  private static final class Frame {
    private byte[] bytes = new byte[0];
    private int end = SpillFile.HEADER;
    private int lines;
  }

  Sharder(int shards, int frameBytes, FrameSink sink) {
    this.shards = shards;
    this.frameBytes = frameBytes;
    this.sink = sink;
    stageBytes = Math.min(frameBytes / 8, Math.max(176, ALL_STAGES_BYTES / shards));
    stages = new byte[shards * (stageBytes + LineBlock.PADDING)];
    staged = new int[shards];
    stagedLines = new int[shards];
    frames = Stream.generate(Frame::new).limit(shards).toArray(Frame[]::new);
  }

  static int shardOf(long hash, int shards) {
    return (int) (((hash >>> 32) * shards) >>> 32);
  }

  long bytes() {
    return stages.length + Stream.of(frames).mapToLong(frame -> frame.bytes.length).sum();
  }

  void addAll(LineBatch batch) {
    for (int i = 0; (i = stageWhileRoom(batch, i)) < batch.count; i++) {
      int shard = shardOf(batch.hashes[i], shards);
      unstage(shard);
      addToFrame(shard, batch.bytes, batch.starts[i], batch.lengths[i]);
    }
  }

  /// Returns the first line that its stage has no room for. With no calls in it, the loop is tight.
  private int stageWhileRoom(LineBatch batch, int from) {
    int i = from;
    for (; i < batch.count; i++) {
      int shard = shardOf(batch.hashes[i], shards);
      int length = batch.lengths[i];
      if (staged[shard] + Records.MAX_PREFIX + length > stageBytes) {
        break;
      }
      int start = stageOf(shard);
      staged[shard] =
          Records.put(batch.bytes, batch.starts[i], length, stages, start + staged[shard]) - start;
      stagedLines[shard]++;
    }
    return i;
  }

  private int stageOf(int shard) {
    return shard * (stageBytes + LineBlock.PADDING);
  }

  void finish() {
    for (int shard = 0; shard < shards; shard++) {
      if (frames[shard].lines == 0 && staged[shard] > 0) {
        frames[shard].bytes =
            newFrame(staged[shard]); // all there is, so no larger buffer is needed
      }
      unstage(shard);
      flush(shard);
    }
  }

  private void unstage(int shard) {
    if (staged[shard] > 0) {
      var frame = frameWithRoom(shard, staged[shard]);
      System.arraycopy(stages, stageOf(shard), frame.bytes, frame.end, staged[shard]);
      frame.end += staged[shard];
      frame.lines += stagedLines[shard];
      staged[shard] = 0;
      stagedLines[shard] = 0;
    }
  }

  private void addToFrame(int shard, byte[] bytes, int start, int length) {
    int size = Records.MAX_PREFIX + length;
    if (size > frameBytes) {
      byte[] own = newFrame(size);
      sink.accept(shard, own, Records.put(bytes, start, length, own, SpillFile.HEADER), 1);
    } else {
      var frame = frameWithRoom(shard, size);
      frame.end = Records.put(bytes, start, length, frame.bytes, frame.end);
      frame.lines++;
    }
  }

  private Frame frameWithRoom(int shard, int size) {
    var frame = frames[shard];
    if (frame.bytes.length == 0) {
      frame.bytes = newFrame(frameBytes);
    } else if (frame.end + size > SpillFile.HEADER + frameBytes) {
      flush(shard);
    }
    return frame;
  }

  private static byte[] newFrame(int content) {
    return new byte[SpillFile.HEADER + content + LineBlock.PADDING];
  }

  private void flush(int shard) {
    var frame = frames[shard];
    if (frame.lines > 0) {
      Job.checkStop();
      sink.accept(shard, frame.bytes, frame.end, frame.lines);
      frame.end = SpillFile.HEADER;
      frame.lines = 0;
    }
  }
}
