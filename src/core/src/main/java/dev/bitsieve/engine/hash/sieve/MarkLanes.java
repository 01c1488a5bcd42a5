package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.support.SpillFile;
import java.util.List;

/// Hands out an input's marks: each line takes the next one of its lane. For one thread at a time.
final class MarkLanes {
  private final Mesh mesh;
  private final int frameBytes;
  private final List<SpillFile.Cursor> files;
  private final byte[] buffers;

  // For each lane, the marks of its buffer that are not yet taken.
  private final int[] left;

  MarkLanes(Mesh mesh, List<SpillFile> marks) {
    this.mesh = mesh;
    frameBytes = mesh.markFrameBytes();
    var reading = new SpillFile.Buffer();
    files = marks.stream().map(file -> file.cursor(reading)).toList();
    buffers = new byte[mesh.lanes() * frameBytes];
    left = new int[mesh.lanes()];
  }

  /// Puts each line's mark, 0 or 1, in `marks`. Placing the lines before reading any mark lets the
  /// cache misses overlap.
  void take(long[] hashes, int count, int[] marks) {
    for (int from = 0; from < count; ) {
      int to = placeUntilEmpty(hashes, from, count, marks);
      fetch(marks, from, to);
      if (to < count) {
        int lane = mesh.laneOf(hashes[to]);
        left[lane] = refill(lane);
      }
      from = to;
    }
  }

  private int placeUntilEmpty(long[] hashes, int from, int count, int[] places) {
    int i = from;
    for (; i < count; i++) {
      int lane = mesh.laneOf(hashes[i]);
      int marks = left[lane];
      if (marks == 0) {
        break;
      }
      left[lane] = marks - 1;
      places[i] = 8 * frameBytes * (lane + 1) - marks;
    }
    return i;
  }

  private void fetch(int[] places, int from, int to) {
    for (int i = from; i < to; i++) {
      places[i] = buffers[places[i] >>> 3] >> (places[i] & 7) & 1;
    }
  }

  /// Puts the next frame at the end of the lane's buffer. Only an input that has changed can run
  /// out of marks, and that is found when it ends.
  private int refill(int lane) {
    try (var file = files.get(lane)) {
      if (file.next()) {
        System.arraycopy(
            file.bytes(), 0, buffers, (lane + 1) * frameBytes - file.length(), file.length());
        return 8 * file.length();
      }
      return 8 * frameBytes;
    }
  }
}
