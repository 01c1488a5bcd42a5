package dev.bitsieve.kernel;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/// Memory that is kept back, so that a cell which fills the heap can be stopped while the kernel's
/// own threads still have room.
///
/// Part of it is softly held: the JVM gives it up just before it would throw `OutOfMemoryError` at
/// whichever thread asked next, and its absence is the alarm.
final class HeapReserve {
  private static final int CHUNK = 1 << 16;
  private static final long MAX = Runtime.getRuntime().maxMemory();
  private static final long ALARM = Math.min(MAX / 12, Math.max(32 << 20, MAX / 128));
  private static final long LAST_RESORT = Math.min(MAX / 8, Math.max(48 << 20, MAX / 128));
  private static final long ROOM_TO_WORK = 2 * (ALARM + LAST_RESORT);
  private static final long ROOM_TO_COMPILE = 2 * LAST_RESORT / 3;

  private static final byte[][] NOTHING = {};

  private SoftReference<List<byte[]>> chunks = new SoftReference<>(null);
  private long size;

  // A cell may use up the rest before it stops. This is for the cell after it.
  private volatile byte[][] lastResort = NOTHING;

  /// Keeps back as much as a cell can spare.
  void restore() {
    long last = Math.min(LAST_RESORT, free() / 2) / CHUNK;
    if (last > lastResort.length) {
      lastResort = NOTHING;
      lastResort = new byte[(int) last][CHUNK];
    }
    long spare = Math.min(ALARM, free() / 4);
    if (chunks.get() == null || spare > 2 * size) {
      size = spare;
      fill();
    }
  }

  /// A single allocation that was too large also clears the reserve, but leaves room to refill it.
  boolean isHeapFull() {
    return chunks.get() == null && (free() < 2 * size || !fill());
  }

  /// Only for when the cell has ended, or it would take this too.
  void releaseAll() {
    lastResort = NOTHING;
    chunks.clear();
  }

  boolean hasRoomToWork() {
    if (free() < ROOM_TO_WORK) {
      System.gc();
    }
    return free() >= ROOM_TO_WORK;
  }

  boolean hasRoomToCompile() {
    return free() >= ROOM_TO_COMPILE;
  }

  private boolean fill() {
    chunks = new SoftReference<>(new ArrayList<>());
    for (long filled = 0; filled < size; filled += CHUNK) {
      if (!keep(new byte[CHUNK])) {
        return false;
      }
    }
    return true;
  }

  private boolean keep(byte[] chunk) {
    var kept = chunks.get();
    return kept != null && kept.add(chunk);
  }

  private static long free() {
    var runtime = Runtime.getRuntime();
    return MAX - runtime.totalMemory() + runtime.freeMemory();
  }
}
