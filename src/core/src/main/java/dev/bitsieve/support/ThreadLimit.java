package dev.bitsieve.support;

import java.util.function.Supplier;

/// The most threads for work on a whole array, such as counting its bits, which takes no resources.
public final class ThreadLimit {
  private static final ScopedValue<Integer> THREADS = ScopedValue.newInstance();

  private ThreadLimit() {}

  public static <T> T within(int threads, Supplier<T> work) {
    return ScopedValue.where(THREADS, threads).call(work::get);
  }

  public static int current() {
    return THREADS.orElse(Runtime.getRuntime().availableProcessors());
  }
}
