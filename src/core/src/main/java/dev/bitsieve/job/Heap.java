package dev.bitsieve.job;

import java.util.function.Supplier;

/// Large allocations that fail with the need, the limit and the remedy.
public final class Heap {
  // A launcher that sets a large young generation says so, since no job's arrays can stay there.
  private static final long RESERVE = Math.max(14, Long.getLong("bitsieve.heap.young", 0)) << 20;

  private Heap() {}

  /// The heap's limit, less room for the small objects of the JVM and the libraries.
  public static long usable() {
    long limit = Runtime.getRuntime().maxMemory();
    return Math.max(limit - RESERVE - limit / 64, limit / 4);
  }

  /// The least of that which is free: garbage counts as in use.
  public static long free() {
    return usable() - inUse();
  }

  private static long inUse() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /// Runs `allocation`, which takes about `bytes` for `what`, such as "A bitmap of 100 bits".
  public static <T> T allocate(long bytes, Supplier<String> what, Supplier<T> allocation) {
    if (bytes > Runtime.getRuntime().maxMemory()) {
      throw tooLittle(bytes, what.get());
    }
    try {
      return allocation.get();
    } catch (OutOfMemoryError _) {
      throw tooLittle(bytes, what.get());
    }
  }

  /// How to get a larger heap. A launcher that sets the heap says which of its settings changes it.
  public static String remedy() {
    return System.getProperty("bitsieve.heap.remedy", "Raise the limit with java -Xmx.");
  }

  private static BitsieveException tooLittle(long bytes, String what) {
    return new BitsieveException(
        "%s needs %s, but the heap is limited to %s, of which %s is in use. %s"
            .formatted(
                what,
                Quantities.bytes(bytes),
                Quantities.bytes(Runtime.getRuntime().maxMemory()),
                Quantities.bytes(inUse()),
                remedy()));
  }
}
