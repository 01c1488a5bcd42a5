package dev.bitsieve.interop;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.job.BitsieveException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/// Opens another tool's file, and words its failures.
///
/// @param format such as "Guava Bloom filter"
record ForeignFile(Path path, String format) {
  interface Parser<T> {
    T parse(DataInputStream in, long size) throws IOException;
  }

  /// The first bytes of a regular file, padded with zeros. A pipe is left unread, and gives zeros.
  static ByteBuffer start(Path path, int length) {
    if (!Files.isRegularFile(path)) {
      return ByteBuffer.allocate(length);
    }
    try (var in = Files.newInputStream(path)) {
      return ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(length), length));
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + path, e);
    }
  }

  <T> T read(Parser<T> parser) {
    try (var in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(path), 1 << 16))) {
      return parser.parse(in, Files.size(path));
    } catch (EOFException _) {
      throw invalid("it is cut short");
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + path, e);
    } catch (UncheckedIOException e) {
      throw BitsieveException.cannot("read " + path, requireNonNull(e.getCause()));
    }
  }

  void require(boolean holds, String problem) {
    if (!holds) {
      throw invalid(problem);
    }
  }

  BitsieveException invalid(String problem) {
    return new BitsieveException(
        "%s is not a valid %s: %s. Export it again.".formatted(path, format, problem));
  }

  /// Other tools encode doubles in ways of their own, so a lookup could give a false "no".
  static void requireSharedKind(Optional<KeyKind> kind) {
    if (kind.equals(Optional.of(KeyKind.DOUBLE))) {
      throw new IllegalArgumentException(
          "Filters of doubles cannot be exchanged with other tools, which tell -0.0 from 0.0. Use text or integer keys.");
    }
  }
}
