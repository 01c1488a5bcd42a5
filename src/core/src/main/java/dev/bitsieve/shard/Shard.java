package dev.bitsieve.shard;

import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.job.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// The frames of one side of one shard, in memory or on disk. Safe from several threads.
final class Shard {
  private final SpillFile file;
  private final List<byte[]> held = new ArrayList<>();
  private long lines;
  private long bytes;

  Shard(ScratchSpace scratch) {
    file = new SpillFile(scratch);
  }

  synchronized long lines() {
    return lines;
  }

  /// The bytes of its records.
  synchronized long bytes() {
    return bytes;
  }

  synchronized void add(byte[] frame, int end, int lineCount, boolean inMemory) {
    lines += lineCount;
    bytes += end - SpillFile.HEADER;
    if (inMemory) {
      held.add(Arrays.copyOf(frame, end + SpillFile.PADDING));
    } else {
      file.append(frame, end);
    }
  }

  synchronized void moveToDisk() {
    takeHeld(file::append);
  }

  /// Passes on every frame, and frees its memory and disk space.
  synchronized void consume(SpillFile.Buffer buffer, SpillFile.FrameSink sink) {
    takeHeld(sink);
    file.read(buffer, sink);
    discard();
  }

  synchronized void discard() {
    held.clear();
    file.delete();
  }

  private void takeHeld(SpillFile.FrameSink sink) {
    while (!held.isEmpty()) {
      byte[] frame = held.removeLast();
      sink.accept(frame, frame.length - SpillFile.PADDING);
    }
  }
}
