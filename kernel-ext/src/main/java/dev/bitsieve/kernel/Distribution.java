package dev.bitsieve.kernel;

import java.net.URISyntaxException;
import java.nio.file.Path;

/// The folder with `bin/` and `lib/` that this code was loaded from.
final class Distribution {
  private Distribution() {}

  static Path folder() {
    try {
      var jar =
          Path.of(Distribution.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return jar.resolve("../..").normalize();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
