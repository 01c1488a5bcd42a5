package dev.bitsieve.shard;

import dev.bitsieve.input.block.LineBlock;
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
  void forEachIn(LineBlock block, LineHasher hasher, Consumer<LineBatch> action) {
    bytes = block.bytes();
    for (int from = 0; from < block.count(); from += CAPACITY) {
      count = Math.min(CAPACITY, block.count() - from);
      load(block, from, hasher);
      action.accept(this);
    }
  }

  /// Gives `action` all lines of `shard` likewise, and frees it.
  void consume(
      Shard shard, SpillFile.Buffer buffer, LineHasher hasher, Consumer<LineBatch> action) {
    shard.consume(buffer, (frame, from, to) -> forEachIn(frame, from, to, hasher, action));
  }

  /// Gives `action` the records of a frame likewise.
  void forEachIn(byte[] frame, int from, int end, LineHasher hasher, Consumer<LineBatch> action) {
    Job.checkStop();
    bytes = frame;
    for (int at = from; at < end; ) {
      at = decode(frame, at, end, hasher);
      action.accept(this);
    }
  }

  private void load(LineBlock block, int from, LineHasher hasher) {
    for (int i = 0; i < count; i++) {
      set(i, block.start(from + i), block.length(from + i), hasher);
    }
  }

  /// Finding each record waits on the one before, and hashing fills that time.
  private int decode(byte[] frame, int from, int end, LineHasher hasher) {
    int at = from;
    int i = 0;
    for (; i < CAPACITY && at < end; i++) {
      int length = Records.length(frame, at);
      at += Records.prefix(length);
      set(i, at, length, hasher);
      at += length;
    }
    count = i;
    return at;
  }

  private void set(int i, int start, int length, LineHasher hasher) {
    starts[i] = start;
    lengths[i] = length;
    hashes[i] = hasher.hash(bytes, start, length);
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
