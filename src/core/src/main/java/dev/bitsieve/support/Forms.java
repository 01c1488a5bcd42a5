package dev.bitsieve.support;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// The two forms of a hot loop: in plain Java, and on the Vector API. The second is slow until it
/// has been loaded and compiled, so it takes over only once there has been enough work to pay.
public final class Forms<T> {
  private static final String MODULE = "jdk.incubator.vector";
  private static final long KEYS_THAT_PAY = 300_000_000;
  private static final long BYTES_THAT_PAY = 4_000_000_000L;

  private static volatile boolean askedForKeys = startedWithVectors();

  private final Supplier<T> vectorised;
  private final BooleanSupplier isAskedFor;
  private final long workThatPays;
  private final AtomicLong workLeft;
  private volatile boolean hasChosen;
  private volatile T current;

  private Forms(T plain, Supplier<T> vectorised, long workThatPays, BooleanSupplier isAskedFor) {
    this.vectorised = vectorised;
    this.isAskedFor = isAskedFor;
    this.workThatPays = workThatPays;
    workLeft = new AtomicLong(workThatPays);
    current = plain;
  }

  /// For loops over text. `vectorised` is called only in a JVM that has the API.
  public static <T> Forms<T> forBytes(T plain, Supplier<T> vectorised) {
    return new Forms<>(plain, vectorised, BYTES_THAT_PAY, () -> false);
  }

  /// Likewise for a filter's loops. A JVM that was started with the API has asked for it.
  public static <T> Forms<T> forKeys(T plain, Supplier<T> vectorised) {
    return new Forms<>(plain, vectorised, KEYS_THAT_PAY, () -> askedForKeys);
  }

  /// Has filters change their form now, and not in the middle of what is being timed.
  public static void askForKeys() {
    askedForKeys = true;
  }

  /// Changes form now if so much work is to come. Knowing that beforehand, a third as much pays.
  public void expect(long amount) {
    if (amount > workThatPays / 3) {
      forWork(workThatPays + 1);
    }
  }

  /// The form in which to do this much more work.
  public T forWork(long amount) {
    if (!hasChosen && (isAskedFor.getAsBoolean() || workLeft.addAndGet(-amount) < 0)) {
      hasChosen = true;
      current = startedWithVectors() || loadVectors() ? vectorised.get() : current;
    }
    return current;
  }

  private static boolean startedWithVectors() {
    return ModuleLayer.boot().findModule(MODULE).isPresent();
  }

  /// A JVM that starts with an incubating module prints a warning, and cannot use all of its
  /// start-up cache. So the command's launcher exports the JDK's way to load a module late.
  private static synchronized boolean loadVectors() {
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
