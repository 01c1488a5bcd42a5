package dev.bitsieve.cli;

import dev.bitsieve.display.Way;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.sets.Report;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// What a command hands to the kernel that started it, through a file of the kernel's.
///
/// @param peakMemory 0 if it is not known
/// @param way only of a set operation
public record RunFigures(long peakMemory, long checksum, @Nullable Way way)
    implements Serializable {
  /// The environment variable that names the file.
  public static final String FILE = "BITSIEVE_FIGURES";

  static void write(Object result, long peakMemory, Path file) {
    var figures =
        result instanceof Report<?> report
            ? new RunFigures(peakMemory, report.checksum(), Way.of(report))
            : new RunFigures(peakMemory, 0, null);
    try (var out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(figures);
    } catch (IOException e) {
      throw BitsieveException.cannot("write " + file, e);
    }
  }

  /// An empty file is that of a command which the launcher answered by itself.
  public static RunFigures read(Path file) throws IOException {
    if (Files.size(file) == 0) {
      return new RunFigures(0, 0, null);
    }
    try (var in = new ObjectInputStream(Files.newInputStream(file))) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("dev.bitsieve.**;!*"));
      return (RunFigures) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
