package dev.bitsieve.support;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// The two forms of a hot loop: in plain Java, and on the Vector API. The second is slow until it
/// has been loaded and compiled, so it takes over only once there has been enough work to pay.
public final class Forms<T> {
  private static final String MODULE = "jdk.incubator.vector";
  private static final long KEYS_THAT_PAY = 50_000_000;

  private final Supplier<T> vectorised;
  private final AtomicLong workLeft;
  private volatile T current;

  /// `vectorised` is called only in a JVM that has the API.
  public Forms(T plain, Supplier<T> vectorised, long workThatPays) {
    this.vectorised = vectorised;
    workLeft = new AtomicLong(workThatPays);
    current = plain;
  }

  /// For a filter's loops, whose work is keys. A JVM that was started with the API has asked for
  /// it.
  public static <T> Forms<T> forKeys(T plain, Supplier<T> vectorised) {
    return new Forms<>(plain, vectorised, startedWithVectors() ? 0 : KEYS_THAT_PAY);
  }

  private static boolean startedWithVectors() {
    return ModuleLayer.boot().findModule(MODULE).isPresent();
  }

  /// The form in which to do this much more work.
  public T forWork(long amount) {
    if (workLeft.get() >= 0) {
      long before = workLeft.getAndAdd(-amount);
      if (before >= 0 && before < amount && (startedWithVectors() || loadVectors())) {
        current = vectorised.get();
      }
    }
    return current;
  }

  /// A JVM that starts with an incubating module prints a warning, and cannot use all of its
  /// start-up cache. So the command's launcher exports the JDK's way to load a module late.
  private static boolean loadVectors() {
    if (!Boolean.getBoolean("bitsieve.vectors.load")) {
      return false;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, MODULE);
      return true;
    } catch (ReflectiveOperationException _) {
      return false;
    }
  }
}
