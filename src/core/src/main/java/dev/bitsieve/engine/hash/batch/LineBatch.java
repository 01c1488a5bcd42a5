package dev.bitsieve.engine.hash.batch;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.support.SpillFile;
import java.util.Arrays;
import java.util.function.Consumer;

/// A few hundred lines and their hashes. Each step of the engine is a short loop over a batch.
public final class LineBatch {
  public static final int CAPACITY = 512;

  public final int[] starts = new int[CAPACITY];
  public final int[] lengths = new int[CAPACITY];
  public final long[] hashes = new long[CAPACITY];

  // The numbers that the payload has.
  public final long[] rows = new long[CAPACITY];
  public final long[] counts = new long[CAPACITY];

  /// Where a step lists the lines that [#retainListed] is to keep.
  public final int[] listed = new int[CAPACITY];

  private final LengthOrder order = new LengthOrder();

  public byte[] bytes = new byte[0];
  public Payload payload = Payload.NONE;
  public int count;

  /// Holds what reading ahead has read, so that the compiler cannot drop it.
  public long readAhead;

  /// The number of the first row of the next block, if its rows are numbered.
  public long firstRow = Payload.NO_ROW;

  /// Gives `action` the lines of `block`, hashed, a batch at a time.
  public void forEachIn(
      LineBlock block, Payload payload, LineHasher hasher, Consumer<LineBatch> action) {
    bytes = block.bytes();
    this.payload = payload;
    for (int from = 0; from < block.count(); from += CAPACITY) {
      count = Math.min(CAPACITY, block.count() - from);
      load(block, from, hasher);
      if (payload.hasRow()) {
        number(block, from);
      }
      if (payload.hasCount()) {
        Arrays.fill(counts, 1);
      }
      action.accept(this);
    }
  }

  /// Likewise the lines as they were written, with the hashes of their keys.
  public void forEachAsWritten(LineBlock block, LineHasher hasher, Consumer<LineBatch> action) {
    var written = block.written();
    for (int from = 0; from < block.count(); from += CAPACITY) {
      count = Math.min(CAPACITY, block.count() - from);
      bytes = block.bytes();
      load(block, from, hasher);
      bytes = written.bytes();
      written.list(from, count, starts, lengths);
      action.accept(this);
    }
  }

  /// Gives `action` all lines of `part` likewise, and frees it.
  public void consume(
      Part part, SpillFile.Buffer buffer, LineHasher hasher, Consumer<LineBatch> action) {
    part.consume(buffer, framesOf(part, hasher, action));
  }

  /// Likewise, but keeps it.
  public void read(
      Part part, SpillFile.Buffer buffer, LineHasher hasher, Consumer<LineBatch> action) {
    part.read(buffer, framesOf(part, hasher, action));
  }

  private SpillFile.FrameSink framesOf(Part part, LineHasher hasher, Consumer<LineBatch> action) {
    return (frame, from, to) -> forEachIn(frame, from, to, part.side.payload(), hasher, action);
  }

  /// Gives `action` the records of a frame likewise.
  public void forEachIn(
      byte[] frame,
      int from,
      int end,
      Payload payload,
      LineHasher hasher,
      Consumer<LineBatch> action) {
    Job.checkStop();
    bytes = frame;
    this.payload = payload;
    for (int at = from; at < end; ) {
      at = decode(frame, at, end, payload.bytes(), hasher);
      if (payload.bytes() > 0) {
        readPayloads();
      }
      action.accept(this);
    }
  }

  /// Becomes a batch of one line, which its payload follows.
  public void holdOnly(byte[] text, int start, int length, Payload payload, LineHasher hasher) {
    bytes = text;
    this.payload = payload;
    count = 1;
    set(0, start, length, hasher);
    readPayloads();
  }

  private void readPayloads() {
    for (int i = 0; i < count; i++) {
      payload.read(this, i);
    }
  }

  private void load(LineBlock block, int from, LineHasher hasher) {
    block.list(from, count, starts, lengths);
    hashInOrder(order.of(lengths, count), hasher);
  }

  private void hashInOrder(int[] lines, LineHasher hasher) {
    byte[] text = bytes;
    for (int i = 0, end = count; i < end; i++) {
      int line = lines[i];
      hashes[line] = hasher.hash(text, starts[line], lengths[line]);
    }
  }

  private void number(LineBlock block, int from) {
    for (int i = 0; i < count; i++) {
      rows[i] = Math.min(Payload.NO_ROW, firstRow + block.rowOf(from + i));
    }
  }

  /// Finding each record waits on the one before, and hashing fills that time.
  private int decode(byte[] frame, int from, int end, int payloadBytes, LineHasher hasher) {
    int at = from;
    int i = 0;
    for (; i < CAPACITY && at < end; i++) {
      int length = Records.length(frame, at);
      at += Records.prefix(length);
      set(i, at, length, hasher);
      at += length + payloadBytes;
    }
    count = i;
    return at;
  }

  private void set(int i, int start, int length, LineHasher hasher) {
    starts[i] = start;
    lengths[i] = length;
    hashes[i] = hasher.hash(bytes, start, length);
  }

  public long sumOfHashes() {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += hashes[i];
    }
    return sum;
  }

  /// Keeps the lines whose hashes' low 32 bits lie in `range`.
  public void retainIn(KeyRange range) {
    if (range.size() < KeyRange.ALL) {
      long from = range.from();
      long size = range.size();
      int kept = 0;
      for (int i = 0; i < count; i++) {
        listed[kept] = i;
        kept += (int) ((((hashes[i] - from) & (KeyRange.ALL - 1)) - size) >>> 63);
      }
      retainListed(kept);
    }
  }

  /// Keeps the first `kept` lines of [#listed], which are in ascending order.
  public void retainListed(int kept) {
    for (int i = 0; i < kept && kept < count; i++) {
      starts[i] = starts[listed[i]];
      lengths[i] = lengths[listed[i]];
      hashes[i] = hashes[listed[i]];
    }
    for (int i = 0; i < kept && kept < count && payload.bytes() > 0; i++) {
      rows[i] = rows[listed[i]];
      counts[i] = counts[listed[i]];
    }
    count = kept;
  }
}
