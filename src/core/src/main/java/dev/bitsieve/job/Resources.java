package dev.bitsieve.job;

/// The most threads and memory that a job may use. The memory limits the threads, never the
/// reverse.
///
/// @param memory bytes that the job may allocate
public record Resources(int threads, long memory) {
  private static final int MAX_THREADS = 4096;

  public Resources {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "Threads must be from 1 to " + MAX_THREADS + ", but is " + threads + ".");
    }
    if (memory < 1) {
      throw new IllegalArgumentException("Memory must be positive, but is " + memory + " bytes.");
    }
  }

  /// Every core, and as much memory as the heap can give.
  public static Resources defaults() {
    return new Resources(Runtime.getRuntime().availableProcessors(), Heap.usable());
  }

  public Resources withThreads(int threads) {
    return new Resources(threads, memory);
  }

  public Resources withMemory(long bytes) {
    return new Resources(threads, bytes);
  }

  /// Takes a size such as `512M` or `1Gi`.
  public Resources withMemory(String size) {
    return withMemory(Quantities.parseBytes(size));
  }

  /// With no more memory than the heap has.
  public Resources withinHeap() {
    return memory > Runtime.getRuntime().maxMemory() ? withMemory(Heap.usable()) : this;
  }

  /// What is left beside the `readingBytes` that its inputs take. `what` needs `least` of that.
  public Resources less(long readingBytes, long least, String what) {
    require(
        readingBytes + least, readingBytes > least ? what + ", with reading its inputs," : what);
    return withMemory(memory - readingBytes);
  }

  /// How many threads fit if each needs `bytesEach`; at least one.
  public int threadsFor(long bytesEach) {
    return Math.clamp(memory / bytesEach, 1, threads);
  }

  /// Refuses `what`, such as "A bitmap of 100 bits", if it needs more than the budget.
  public void require(long bytes, String what) {
    if (bytes > memory) {
      throw new BitsieveException(
          "%s needs %s, but the memory budget is %s. Raise it with %s."
              .formatted(
                  what,
                  Quantities.bytes(bytes),
                  Quantities.bytes(memory),
                  Caller.terms("--memory", "memory(size)")));
    }
  }
}
