package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.internal.Bytes;
import dev.bitsieve.support.SpillFile;
import java.util.List;

/// Packs the fingerprints of a group of neighbouring lanes into frames, and writes them.
final class PrintLanes {
  private final Mesh mesh;
  private final byte[] buffers;
  private final int firstLane;

  // For each lane, the bits in its buffer, above a copy of their last, unfinished byte.
  private final int[] states;

  /// `buffers` has [Mesh#stride()] bytes for each lane of all groups.
  PrintLanes(Mesh mesh, byte[] buffers, int firstLane, int lanes) {
    this.mesh = mesh;
    this.buffers = buffers;
    this.firstLane = firstLane;
    states = new int[lanes];
  }

  /// `files` are those of all lanes.
  void add(long[] hashes, int count, List<SpillFile> files) {
    for (int i = 0; (i = addUntilFull(hashes, i, count)) < count; i++) {
      write(mesh.laneOf(hashes[i]), files);
    }
  }

  /// It only stores to the buffers, since a load from one would miss the cache.
  private int addUntilFull(long[] hashes, int from, int count) {
    int laneBits = mesh.laneBits();
    int bits = mesh.printBits();
    int stride = mesh.stride();
    int frameBits = 8 * mesh.frameBytes();
    int i = from;
    for (; i < count; i++) {
      int lane = mesh.laneOf(hashes[i]);
      int state = states[lane & (states.length - 1)];
      int held = state >>> 8;
      long word = (state & 0xFF) | (hashes[i] << laneBits >>> -bits) << (held & 7);
      Bytes.putLong(buffers, lane * stride + (held >>> 3), word);
      states[lane & (states.length - 1)] =
          (held + bits) << 8 | (int) (word >>> (((held & 7) + bits) & ~7));
      if (held + bits == frameBits) {
        break;
      }
    }
    return i;
  }

  private void write(int lane, List<SpillFile> files) {
    int bytes = Math.ceilDiv(states[lane - firstLane] >>> 8, 8);
    if (bytes > 0) {
      files.get(lane).append(buffers, lane * mesh.stride(), lane * mesh.stride() + bytes);
      states[lane - firstLane] = 0;
    }
  }

  /// Writes the rest, and is then ready for another input.
  void finish(List<SpillFile> files) {
    for (int lane = firstLane; lane < firstLane + states.length; lane++) {
      write(lane, files);
    }
  }
}
