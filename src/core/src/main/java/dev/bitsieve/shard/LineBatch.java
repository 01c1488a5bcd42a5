package dev.bitsieve.shard;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.bitsieve.input.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.SpillFile;
import java.util.function.Consumer;

/// A few hundred lines and their hashes. Each step of the engine is a short loop over a batch.
final class LineBatch {
  static final int CAPACITY = 512;

  final int[] starts = new int[CAPACITY];
  final int[] lengths = new int[CAPACITY];
  final long[] hashes = new long[CAPACITY];

  /// Where a step lists the lines that [#retainListed] is to keep.
  final int[] listed = new int[CAPACITY];

  byte[] bytes = new byte[0];
  int count;

  /// Gives `action` the lines of `block`, hashed, a batch at a time.
  void forEachIn(LineBlock block, Hasher64 hasher, Consumer<LineBatch> action) {
    bytes = block.bytes();
    for (int from = 0; from < block.count(); from += CAPACITY) {
      count = Math.min(CAPACITY, block.count() - from);
      load(block, from);
      hash(hasher);
      action.accept(this);
    }
  }

  /// Gives `action` the records of a frame, hashed, a batch at a time.
  void forEachIn(byte[] frame, int end, Hasher64 hasher, Consumer<LineBatch> action) {
    Job.checkStop();
    bytes = frame;
    for (int at = SpillFile.HEADER; at < end; ) {
      at = decode(frame, at, end);
      hash(hasher);
      action.accept(this);
    }
  }

  private void load(LineBlock block, int from) {
    for (int i = 0; i < count; i++) {
      starts[i] = block.start(from + i);
      lengths[i] = block.length(from + i);
    }
  }

  private int decode(byte[] frame, int from, int end) {
    int at = from;
    int i = 0;
    for (; i < CAPACITY && at < end; i++) {
      int length = Records.length(frame, at);
      starts[i] = at + Records.prefix(length);
      lengths[i] = length;
      at += Records.prefix(length) + length;
    }
    count = i;
    return at;
  }

  private void hash(Hasher64 hasher) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hasher.hashBytesToLong(bytes, starts[i], lengths[i]);
    }
  }

  long sumOfHashes() {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += hashes[i];
    }
    return sum;
  }

  /// Keeps the first `kept` lines of [#listed], which are in ascending order.
  void retainListed(int kept) {
    for (int i = 0; i < kept && kept < count; i++) {
      starts[i] = starts[listed[i]];
      lengths[i] = lengths[listed[i]];
      hashes[i] = hashes[listed[i]];
    }
    count = kept;
  }
}
