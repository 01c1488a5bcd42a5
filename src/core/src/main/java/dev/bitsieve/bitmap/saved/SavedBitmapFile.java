package dev.bitsieve.bitmap.saved;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.cells.BitmapIntegers;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.number.IntegerFile;
import dev.bitsieve.internal.SavedReader;
import java.nio.file.Path;
import java.util.Optional;

/// Lets [Integers#of(Path)] read a saved bitmap.
public final class SavedBitmapFile implements IntegerFile {
  @Override
  public Optional<Integers> open(Path file) {
    if (!SavedReader.recognises(file)) {
      return Optional.empty();
    }
    var bitmap = Bitmap.load(file);
    return Optional.of(((BitmapIntegers) bitmap.integers()).loadedFrom(file));
  }
}
