package dev.bitsieve.spark;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Scratch;
import java.io.IOException;
import java.nio.file.Files;

/// A filter in its saved format, which is how it travels between tasks.
final class FilterBytes {
  private static final long MAX_BITS = 8L * 2_000_000_000;

  private FilterBytes() {}

  static byte[] of(BloomFilter filter) {
    if (filter.bits() > MAX_BITS) {
      throw new BitsieveException(
          "Spark can pass around a filter of up to 2 GB, but this one has "
              + Quantities.bytes(filter.bits() / 8)
              + ". Build several.");
    }
    try (var scratch = Scratch.createIn(Task.scratchFolder())) {
      var file = scratch.newFile();
      filter.save(file);
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw BitsieveException.cannot("use the scratch folder", e);
    }
  }

  static BloomFilter toFilter(byte[] bytes) {
    try (var scratch = Scratch.createIn(Task.scratchFolder())) {
      return BloomFilter.load(Files.write(scratch.newFile(), bytes));
    } catch (IOException e) {
      throw BitsieveException.cannot("use the scratch folder", e);
    }
  }
}
