package dev.bitsieve.interop.parquet;

import dev.bitsieve.input.format.Format;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.RecordReader;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.util.Optional;

/// Parquet as an input.
public final class ParquetInput implements Format {
  @Override
  public Optional<RecordReader> open(Part part, Selection selection, Ledger ledger)
      throws IOException {
    if (!part.startsWith("PAR1")) {
      return Optional.empty();
    }
    var file =
        part.file()
            .orElseThrow(() ->
                new BitsieveException(
                    part.name()
                        + " is Parquet, which is read from its end, so it cannot come from a pipe or be packed. Save it as a file of its own."));
    return Optional.of(new ParquetRecords(file, selection));
  }
}
