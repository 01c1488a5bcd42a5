package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Payload;
import dev.bitsieve.engine.hash.batch.Records;
import dev.bitsieve.engine.hash.batch.Side;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.sets.Operation;
import java.util.Arrays;

/// An exact set of lines, each with a byte of state and a payload, in two arrays that never grow.
///
/// A slot packs a line's offset with as many bits of its hash as are left. Those bits only spare
/// comparisons: lines are equal when their bytes are.
final class LineTable {
  /// Bytes for each line, beyond its record, in the tightest table: its state, and 1.5 slots.
  static final int MIN_BYTES_PER_LINE = 7;

  static final long MAX_BYTES = 1 << 30;

  private static final int CACHED_SLOTS = 1 << 17;

  private final Payload payload;
  private final int payloadBytes;
  private int[] slots = new int[0];
  private byte[] lines = new byte[0];
  private int slotCount;
  private int offsetMask;
  private int end;
  private int maxEnd;
  private int room;

  /// Receives one line, which its payload follows.
  interface KeySink {
    void key(int state, byte[] bytes, int start, int length);
  }

  LineTable(Payload payload) {
    this.payload = payload;
    payloadBytes = payload.bytes();
  }

  /// The least that a table for all these lines takes.
  static long bytesFor(long lineCount, long recordBytes) {
    return recordBytes + MIN_BYTES_PER_LINE * lineCount;
  }

  long bytes() {
    return 4L * slots.length + lines.length;
  }

  /// Empties the table, to hold these lines or as many of them as `memory` allows, but at least one
  /// of `longestLine` bytes.
  void reset(long lineCount, long recordBytes, long memory, int longestLine) {
    double share =
        Math.min(
            1, (double) Math.min(memory, MAX_BYTES) / (double) bytesFor(lineCount, recordBytes));
    long allBytes = recordBytes + lineCount;
    long oneLine = Math.min(allBytes, longestLine + 1L + Records.MAX_PREFIX + payloadBytes);
    room = share < 1 ? (int) (share * (double) lineCount) + 1 : (int) lineCount;
    maxEnd =
        1 + (int) (share < 1 ? Math.max(oneLine, (long) (share * (double) allBytes)) : allBytes);
    slotCount = 2 + Math.clamp((memory - maxEnd) / 4, room + room / 2, roomySlots(room));
    offsetMask = -1 >>> Integer.numberOfLeadingZeros(maxEnd);
    if (slots.length < slotCount || lines.length < maxEnd + LineBlock.PADDING) {
      // Shards are of much the same size, so a little extra lets the next one reuse the arrays.
      long spare = Math.min(maxEnd / 16, Math.max(0, memory - maxEnd - 4L * slotCount));
      double growth = 1 + (double) spare / (maxEnd + 4.0 * slotCount);
      slots = new int[0];
      lines = new byte[0];
      slots = new int[(int) (growth * slotCount)];
      lines = new byte[(int) (growth * maxEnd) + LineBlock.PADDING];
    } else {
      Arrays.fill(slots, 0, slotCount, 0);
    }
    end = 1; // so that no offset is 0, which stands for an empty slot
  }

  /// Empty slots spare mispredicted branches, and cost little while the table stays in the cache.
  private static int roomySlots(int lineCount) {
    return (int)
        Math.min(1 << 30, Math.max(3L * lineCount, Math.min(8L * lineCount, CACHED_SLOTS)));
  }

  /// Adds the lines that are new, and leaves in `batch` those for which there was no room.
  void addAll(LineBatch batch, Side side) {
    if (slotCount > CACHED_SLOTS) {
      readAhead(batch);
    }
    int first = side.first();
    int again = side.again();
    int left = 0;
    for (int i = 0; i < batch.count; i++) {
      int slot = find(batch, i);
      if (slots[slot] != 0) {
        update(slots[slot] & offsetMask, again, batch, i);
      } else if (!insert(slot, first, batch, i)) {
        batch.listed[left++] = i;
      }
    }
    batch.retainListed(left);
  }

  /// Looks up the lines of a probe side, and leaves in `batch` those that it does not hold.
  void probeAll(LineBatch batch, Side side, Join join, Findings findings) {
    if (slotCount > CACHED_SLOTS) {
      readAhead(batch);
      readMatchesAhead(batch);
    }
    batch.retainListed(
        side.asks() ? askAll(batch, join.matchingState(), findings) : markAll(batch, side.again()));
  }

  private int markAll(LineBatch batch, int bits) {
    int left = 0;
    for (int i = 0; i < batch.count; i++) {
      if (!mark(batch, i, bits)) {
        batch.listed[left++] = i;
      }
    }
    return left;
  }

  private int askAll(LineBatch batch, int matchingState, Findings findings) {
    int left = 0;
    for (int i = 0; i < batch.count; i++) {
      if (!ask(batch, i, matchingState, findings)) {
        batch.listed[left++] = i;
      }
    }
    return left;
  }

  /// Sets `bits` in the state of line `i`, and returns whether it holds that line.
  boolean mark(LineBatch batch, int i, int bits) {
    int entry = slots[find(batch, i)];
    // Writing what is there already would take a hot line's cache line from the other threads.
    if (entry != 0 && (payloadBytes > 0 || (lines[entry & offsetMask] & bits) == 0)) {
      update(entry & offsetMask, bits, batch, i);
    }
    return entry != 0;
  }

  /// Reports the row of line `i` if its state matches, and returns whether it holds that line.
  boolean ask(LineBatch batch, int i, int matchingState, Findings findings) {
    int entry = slots[find(batch, i)];
    if (entry != 0 && lines[entry & offsetMask] == (byte) matchingState) {
      findings.row(batch.rows[i]);
    }
    return entry != 0;
  }

  /// Remembers lines while there is room, and drops from `batch` the copies of them that would
  /// change no state. It adds up the counts of those that it drops.
  void dropRepeats(LineBatch batch, Side side) {
    int first = side.first();
    int again = side.again();
    int kept = 0;
    for (int i = 0; i < batch.count; i++) {
      int slot = find(batch, i);
      if (slots[slot] == 0) {
        insert(slot, first, batch, i);
        batch.listed[kept++] = i;
      } else {
        int offset = slots[slot] & offsetMask;
        if ((lines[offset] & again) == 0) {
          batch.listed[kept++] = i;
        }
        update(offset, again, batch, i);
      }
    }
    batch.retainListed(kept);
  }

  private void update(int offset, int bits, LineBatch batch, int i) {
    lines[offset] |= (byte) bits;
    if (payloadBytes > 0) {
      int length = batch.lengths[i];
      batch.payload.merge(batch, i, lines, offset + 1 + Records.prefix(length) + length);
    }
  }

  /// Gives `sink` the lines that the operation keeps, unless it is rows that are asked for.
  void forEachKept(Join join, KeySink sink) {
    if (!join.asks()) {
      forEach(join.keptStates(), sink);
    }
  }

  void forEach(KeySink sink) {
    var all = new boolean[1 << Operation.MAX_SIDES];
    Arrays.fill(all, true);
    forEach(all, sink);
  }

  private void forEach(boolean[] states, KeySink sink) {
    for (int at = 1; at < end; ) {
      int length = Records.length(lines, at + 1);
      int start = at + 1 + Records.prefix(length);
      int state = lines[at] & 0xFF;
      if (states[state]) {
        sink.key(state, lines, start, length);
      }
      at = start + length + payloadBytes;
    }
  }

  /// Loads each line's first slot in a loop with no branch, so that the cache misses overlap.
  private void readAhead(LineBatch batch) {
    int sum = 0;
    for (int i = 0; i < batch.count; i++) {
      sum += firstEntry(batch.hashes[i]);
    }
    batch.readAhead = sum;
  }

  /// Likewise for the stored lines that those slots point to, where the bits of the hash agree.
  private void readMatchesAhead(LineBatch batch) {
    int sum = 0;
    for (int i = 0; i < batch.count; i++) {
      sum += touchMatch(batch.hashes[i]);
    }
    batch.readAhead = sum;
  }

  int firstEntry(long hash) {
    return slots[firstSlot(hash)];
  }

  /// Loads the lines that the first two slots point to, where the bits of the hash agree.
  int touchMatch(long hash) {
    int slot = firstSlot(hash);
    int next = slots[Math.min(slot + 1, slotCount - 1)];
    return lines[offsetIfTagged(slots[slot], hash)] + lines[offsetIfTagged(next, hash)];
  }

  private int offsetIfTagged(int entry, long hash) {
    int agrees = (((entry ^ tag(hash)) >>> 1 & ~(offsetMask >>> 1)) - 1) >> 31;
    return entry & offsetMask & agrees;
  }

  private int firstSlot(long hash) {
    return LineHasher.place(hash, slotCount);
  }

  private int tag(long hash) {
    return (int) hash & ~offsetMask;
  }

  /// The slot that holds line `i`, or else the empty one where it belongs.
  private int find(LineBatch batch, int i) {
    int tag = tag(batch.hashes[i]);
    int slot = firstSlot(batch.hashes[i]);
    for (int entry; (entry = slots[slot]) != 0; slot = slot + 1 == slotCount ? 0 : slot + 1) {
      if ((entry & ~offsetMask) == tag
          && holds(entry & offsetMask, batch.bytes, batch.starts[i], batch.lengths[i])) {
        break;
      }
    }
    return slot;
  }

  private boolean holds(int offset, byte[] bytes, int start, int length) {
    int content = offset + 1 + Records.prefix(length);
    return Records.length(lines, offset + 1) == length
        && Bytes.equalPadded(lines, content, bytes, start, length);
  }

  private boolean insert(int slot, int state, LineBatch batch, int i) {
    int length = batch.lengths[i];
    if (room == 0 || 1 + Records.prefix(length) + length + payloadBytes > maxEnd - end) {
      return false;
    }
    room--;
    slots[slot] = tag(batch.hashes[i]) | end;
    lines[end] = (byte) state;
    end = Records.put(batch.bytes, batch.starts[i], length, lines, end + 1);
    if (payloadBytes > 0) {
      payload.write(batch, i, lines, end);
      end += payloadBytes;
    }
    return true;
  }
}
