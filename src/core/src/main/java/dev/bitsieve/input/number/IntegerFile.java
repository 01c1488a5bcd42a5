package dev.bitsieve.input.number;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.input.source.Source;
import dev.bitsieve.input.source.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.IntStream;

/// A binary format of integers. Each is a service of this type, and is asked about a file that is
/// not text.
public interface IntegerFile {
  /// The file's values, if it is of this format.
  Optional<Integers> open(Path file);

  /// Whatever a source holds: `.u32` values, one of these formats, or text.
  static Integers of(Source source, Lines asText) {
    if (asText.selection().picksCells()) {
      return new TextIntegers(asText);
    }
    if (source.fileNames().stream().allMatch(Integers::isBinary)) {
      return new BinaryIntegers(source);
    }
    var files = source.files();
    var found = files.stream().map(IntegerFile::openBinary).toList();
    if (found.stream().allMatch(Optional::isEmpty)) {
      return new TextIntegers(asText);
    }
    var each =
        IntStream.range(0, files.size())
            .mapToObj(i ->
                found
                    .get(i)
                    .orElseGet(() ->
                        new TextIntegers(
                            Lines.of(files.get(i)).selecting(_ -> asText.selection()))));
    return Integers.concat(each.toList());
  }

  private static Optional<Integers> openBinary(Path file) {
    if (Integers.isBinary(file.toString())) {
      return Optional.of(new BinaryIntegers(Source.of(file)));
    }
    try (var in = Files.newInputStream(file)) {
      if (Text.mayBeText(in.readNBytes(Part.SNIFFED_BYTES))) {
        return Optional.empty();
      }
    } catch (IOException e) {
      throw Part.failure(file.toString(), e);
    }
    return ServiceLoader.load(IntegerFile.class, IntegerFile.class.getClassLoader()).stream()
        .flatMap(format -> format.get().open(file).stream())
        .findFirst();
  }
}
