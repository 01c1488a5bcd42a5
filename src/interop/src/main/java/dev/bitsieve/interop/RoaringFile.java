package dev.bitsieve.interop;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.number.IntegerFile;
import java.nio.file.Path;
import java.util.Optional;

/// Lets [Integers#of(Path)] read a Roaring bitmap.
public final class RoaringFile implements IntegerFile {
  @Override
  public Optional<Integers> open(Path file) {
    return RoaringFormat.recognises(file)
        ? Optional.of(RoaringFormat.integers(file))
        : Optional.empty();
  }
}
