package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.SpillFile;
import java.util.ArrayList;
import java.util.List;

/// The frames that one side has in one shard, in memory or on disk. Safe from several threads.
public final class Part {
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Frame(byte[] bytes, int from, int to) {}

  public final Side side;

  private final SpillFile file;
  private final List<Frame> held = new ArrayList<>();
  private long lines;
  private long bytes;

  public Part(Side side, ScratchSpace scratch) {
    this.side = side;
    file = new SpillFile(scratch);
  }

  public synchronized long lines() {
    return lines;
  }

  /// The bytes of its records.
  public synchronized long bytes() {
    return bytes;
  }

  /// Keeps a frame in memory, where it lies.
  public synchronized void hold(byte[] frame, int from, int to, int lineCount) {
    held.add(new Frame(frame, from, to));
    count(to - from, lineCount);
  }

  public synchronized void spill(byte[] frame, int from, int to, int lineCount) {
    file.append(frame, from, to);
    count(to - from, lineCount);
  }

  private void count(int frameBytes, int lineCount) {
    bytes += frameBytes;
    lines += lineCount;
  }

  public synchronized void moveToDisk() {
    takeHeld(file::append);
  }

  /// Passes on every frame, and frees its memory and disk space.
  public synchronized void consume(SpillFile.Buffer buffer, SpillFile.FrameSink sink) {
    takeHeld(sink);
    file.read(buffer, sink);
    discard();
  }

  /// Passes on every frame, and keeps it.
  public synchronized void read(SpillFile.Buffer buffer, SpillFile.FrameSink sink) {
    held.forEach(frame -> sink.accept(frame.bytes, frame.from, frame.to));
    file.read(buffer, sink);
  }

  public synchronized void discard() {
    held.clear();
    file.delete();
  }

  private void takeHeld(SpillFile.FrameSink sink) {
    while (!held.isEmpty()) {
      var frame = held.removeLast();
      sink.accept(frame.bytes, frame.from, frame.to);
    }
  }
}
