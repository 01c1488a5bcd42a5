package dev.bitsieve.input.format;

import dev.bitsieve.input.source.Part;
import java.io.IOException;
import java.util.Optional;

/// A way to find records and keys in a file.
///
/// Formats of text are listed in `Formats`. One that needs a library of its own lives in another
/// module, as a service of this type, and is asked about each file that is not text.
public interface Format {
  /// Starts on a file, if it is of this format.
  Optional<RecordReader> open(Part part, Selection selection, Ledger ledger) throws IOException;
}
