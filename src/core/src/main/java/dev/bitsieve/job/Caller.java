package dev.bitsieve.job;

import java.util.function.Supplier;

/// Who asked for the work, so that an error gives its remedy in their terms.
public final class Caller {
  private static final ScopedValue<Boolean> TYPES_FLAGS = ScopedValue.newInstance();

  private Caller() {}

  /// `flag` for a command or a magic, such as `--raw`, and otherwise `java`, such as `raw()`.
  public static String terms(String flag, String java) {
    return typesFlags() ? flag : java;
  }

  public static boolean typesFlags() {
    return TYPES_FLAGS.orElse(false);
  }

  /// Does `work` for a caller who types flags. The workers of its jobs know that too.
  public static <T> T withFlags(Supplier<T> work) {
    return ScopedValue.where(TYPES_FLAGS, true).call(work::get);
  }

  /// This thread's caller, to pass to another thread.
  static ScopedValue.Carrier carried() {
    return ScopedValue.where(TYPES_FLAGS, typesFlags());
  }
}
