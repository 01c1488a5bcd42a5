package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.internal.Bytes;
import dev.bitsieve.job.Job;
import dev.bitsieve.support.SpillFile;
import java.util.Arrays;
import java.util.List;

/// One thread's means of turning a lane's fingerprints into marks: a bit for each, in their order,
/// which is set if every input has that fingerprint.
final class PrintMatcher {
  private final int bits;
  private final SpillFile.Buffer buffer = new SpillFile.Buffer();
  private final long[] common;
  private final long[] own;
  private final int[] prints;
  private final byte[] marks;
  private int markBytes;
  private long seen;
  private long marked;

  PrintMatcher(Mesh mesh) {
    bits = mesh.printBits();
    common = new long[1 << (bits - 6)];
    own = new long[common.length];
    prints = new int[mesh.framePrints()];
    marks = new byte[mesh.markFrameBytes()];
  }

  /// Finds the fingerprints that all these files hold.
  void intersect(List<SpillFile> lane) {
    collect(lane.getFirst(), common);
    for (var file : lane.subList(1, lane.size())) {
      collect(file, own);
      for (int i = 0; i < common.length; i++) {
        common[i] &= own[i];
      }
    }
  }

  /// The share of the fingerprints in these files that all of them hold.
  double shareInCommon(List<SpillFile> lane) {
    intersect(lane);
    lane.forEach(file -> mark(file, (_, _, _) -> {}));
    return (double) marked / (double) Math.max(1, seen);
  }

  private void collect(SpillFile file, long[] set) {
    Arrays.fill(set, 0);
    file.read(buffer, (frame, _, length) -> setAll(set, unpack(frame, length)));
  }

  private int unpack(byte[] frame, int length) {
    Job.checkStop();
    int count = 8 * length / bits;
    int mask = -1 >>> -bits;
    for (int i = 0, at = 0; i < count; i++, at += bits) {
      prints[i] = (int) (Bytes.getLong(frame, at >>> 3) >>> (at & 7)) & mask;
    }
    return count;
  }

  private void setAll(long[] set, int count) {
    for (int i = 0; i < count; i++) {
      set[prints[i] >>> 6] |= 1L << prints[i];
    }
  }

  /// Writes the marks for one of those files, and returns how many are set.
  long mark(SpillFile file, SpillFile.FrameSink target) {
    long before = marked;
    file.read(
        buffer,
        (frame, _, length) -> {
          markAll(unpack(frame, length));
          if (markBytes == marks.length) {
            flush(target);
          }
        });
    flush(target);
    return marked - before;
  }

  private void markAll(int count) {
    seen += count;
    for (int from = 0; from < count; from += Long.SIZE) {
      long word = marksOf(from, Math.min(count, from + Long.SIZE));
      Bytes.putLong(marks, markBytes, word);
      markBytes += Long.BYTES;
      marked += Long.bitCount(word);
    }
  }

  private long marksOf(int from, int to) {
    long word = 0;
    for (int i = from; i < to; i++) {
      word |= (common[prints[i] >>> 6] >>> prints[i] & 1) << i;
    }
    return word;
  }

  private void flush(SpillFile.FrameSink target) {
    if (markBytes > 0) {
      target.accept(marks, 0, markBytes);
      markBytes = 0;
    }
  }
}
