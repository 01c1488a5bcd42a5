package dev.bitsieve.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.function.Predicate;

/// What [StopWeaver] makes a cell's code call. Not for use by hand.
///
/// The JIT compiler takes a call site's target for a constant, and compiles anew when it changes.
/// So, unlike a volatile flag, the check costs a hot loop nothing.
public final class StopCheck {
  private static final MutableCallSite ARMED =
      new MutableCallSite(MethodHandles.constant(boolean.class, false));
  private static final MethodHandle IS_ARMED = ARMED.dynamicInvoker();

  private static volatile Predicate<Thread> mustStop = _ -> false;

  /// An `Error`, so that a cell's `catch (Exception e)` lets it pass.
  static final class Stopped extends Error {}

  private StopCheck() {}

  public static void check() throws Throwable {
    if ((boolean) IS_ARMED.invokeExact() && mustStop.test(Thread.currentThread())) {
      throw new Stopped();
    }
  }

  /// Stands in for `System.exit`.
  @SuppressWarnings("DoNotCallSuggester")
  public static void exit(int status) {
    throw new IllegalStateException(
        "System.exit(" + status + ") ends only the cell. To end the kernel, use Jupyter's menu.");
  }

  static void arm(Predicate<Thread> threads) {
    mustStop = threads;
    setArmed(true);
  }

  static void disarm() {
    setArmed(false);
  }

  private static void setArmed(boolean armed) {
    ARMED.setTarget(MethodHandles.constant(boolean.class, armed));
    MutableCallSite.syncAll(new MutableCallSite[] {ARMED});
  }
}
