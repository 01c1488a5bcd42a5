package dev.bitsieve.sets;

import dev.bitsieve.job.Resources;
import java.nio.file.Path;

/// What a set operation may use.
///
/// @param scratch the folder for temporary files
/// @param scratchLimit the most bytes there at once; it never takes over 90% of the free space
public record Settings(Resources resources, Path scratch, long scratchLimit) {
  public Settings {
    if (scratchLimit < 0) {
      throw new IllegalArgumentException(
          "The scratch limit cannot be negative: " + scratchLimit + ".");
    }
  }
}
