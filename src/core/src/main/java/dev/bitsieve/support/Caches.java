package dev.bitsieve.support;

import dev.bitsieve.job.Quantities;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// The sizes of this processor's caches. Where the system does not tell them, they are usual ones.
public final class Caches {
  /// The bytes of the cache that each core has to itself.
  public static final long OWN = size(2, 1 << 20);

  /// The bytes of the last cache, which cores share.
  public static final long SHARED = size(3, 16 << 20);

  private Caches() {}

  private static long size(int index, long usual) {
    try {
      var file = Path.of("/sys/devices/system/cpu/cpu0/cache/index" + index, "size");
      return Quantities.parseBytes(Files.readString(file).strip() + "i");
    } catch (IOException | IllegalArgumentException _) {
      return usual;
    }
  }
}
