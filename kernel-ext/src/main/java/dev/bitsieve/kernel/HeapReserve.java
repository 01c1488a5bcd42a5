package dev.bitsieve.kernel;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Memory that is kept back, so that a cell which fills the heap can be stopped while the kernel's
/// own threads still have room.
///
/// It is softly held: the JVM gives it up just before it would throw `OutOfMemoryError` at
/// whichever thread asked next, and its absence is the alarm.
final class HeapReserve {
  private static final int CHUNK = 1 << 16;
  private static final long MAX = Runtime.getRuntime().maxMemory();
  private static final long WANTED = Math.min(MAX / 8, Math.max(64 << 20, MAX / 64));
  private static final int LAST_RESORT = 8 << 20;
  private static final long ROOM_TO_COMPILE = 40 << 20;

  private SoftReference<List<byte[]>> chunks = new SoftReference<>(null);
  private long size;

  // For a cell that runs on through the alarm, in code that cannot be stopped.
  @SuppressWarnings("UnusedVariable")
  private volatile byte @Nullable [] lastResort;

  /// Keeps back as much as a cell can spare.
  void restore() {
    if (lastResort == null && free() > 2L * LAST_RESORT) {
      lastResort = new byte[LAST_RESORT];
    }
    long spare = Math.min(WANTED, free() / 4);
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
    lastResort = null;
    chunks.clear();
  }

  boolean hasRoomToWork() {
    if (free() < 3 * WANTED) {
      System.gc();
    }
    return free() >= 3 * WANTED;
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
