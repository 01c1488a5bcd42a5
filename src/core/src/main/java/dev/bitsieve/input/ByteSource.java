package dev.bitsieve.input;

import dev.bitsieve.job.BitsieveException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/// The decompressed bytes of a file, a pipe or an array.
abstract sealed class ByteSource {
  /// How much is read ahead to learn a size. A pipe that ends within it can be read again.
  private static final int LOOK_AHEAD = 4 << 20;

  final String name;

  private ByteSource(String name) {
    this.name = name;
  }

  static ByteSource of(Path file, boolean mayBeCompressed) {
    if (!Files.exists(file)) {
      throw new BitsieveException("Cannot read " + file + ": no such file.");
    }
    if (Files.isDirectory(file)) {
      throw new BitsieveException("Cannot read " + file + ": it is a folder. Name a file in it.");
    }
    return Files.isRegularFile(file)
        ? new RegularFile(file, mayBeCompressed)
        : new Pipe(
            file.toString(),
            () -> new InterruptibleInput(() -> Files.newInputStream(file)),
            mayBeCompressed);
  }

  static ByteSource of(InputStream in, String name, boolean mayBeCompressed) {
    return new Pipe(name, () -> new InterruptibleInput(() -> in), mayBeCompressed);
  }

  /// Bytes as they are, read on the threads that ask for them.
  static ByteSource ofFragment(InputStream in, String name) {
    return new Pipe(name, () -> in, false);
  }

  static ByteSource of(byte[] bytes, String name, long emptyCells) {
    return new InMemory(bytes, name, emptyCells);
  }

  /// Cells that were left out before these bytes were made.
  long emptyCells() {
    return 0;
  }

  abstract InputStream open() throws IOException;

  abstract OptionalLong measure() throws IOException;

  /// Whether [#open] gives stored bytes as they are.
  boolean isPlain() {
    return true;
  }

  /// The size, estimated if the file is compressed. Only what can be read again has one.
  final OptionalLong size() {
    try {
      return measure();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  final BitsieveException failure(IOException cause) {
    return switch (cause) {
      case EOFException _ ->
          new BitsieveException(
              "Cannot read " + name + ": its compressed data is cut short. Get a whole copy.",
              cause);
      case CharacterCodingException _ ->
          new BitsieveException(
              "Cannot read "
                  + name
                  + ": its byte order mark says UTF-16 or UTF-32, but the rest is not valid as that."
                  + " Save it as UTF-8, or compare its bytes with --raw.",
              cause);
      default -> BitsieveException.cannot("read " + name, cause);
    };
  }

  private static final class RegularFile extends ByteSource {
    private final Path file;
    private final boolean mayBeCompressed;

    RegularFile(Path file, boolean mayBeCompressed) {
      super(file.toString());
      this.file = file;
      this.mayBeCompressed = mayBeCompressed;
    }

    @Override
    InputStream open() throws IOException {
      return decode(Files.newInputStream(file));
    }

    @Override
    boolean isPlain() {
      try (var in = open()) {
        return in instanceof BufferedInputStream;
      } catch (IOException e) {
        throw failure(e);
      }
    }

    private InputStream decode(InputStream in) throws IOException {
      try {
        return mayBeCompressed ? Decoding.decompress(in) : new BufferedInputStream(in);
      } catch (IOException e) {
        in.close();
        throw e;
      }
    }

    @Override
    OptionalLong measure() throws IOException {
      try (var stored = BoundedInputStream.builder().setPath(file).get();
          var in = decode(stored)) {
        if (in instanceof BufferedInputStream) {
          return OptionalLong.of(Files.size(file));
        }
        long head = IOUtils.skip(in, LOOK_AHEAD);
        double ratio = (double) head / (double) stored.getCount();
        return OptionalLong.of(
            head < LOOK_AHEAD ? head : (long) (ratio * (double) Files.size(file)));
      }
    }
  }

  private static final class Pipe extends ByteSource {
    private final Supplier<InputStream> opener;
    private final boolean mayBeCompressed;
    private byte @Nullable [] head;
    private @Nullable InputStream rest;
    private boolean opened;

    Pipe(String name, Supplier<InputStream> opener, boolean mayBeCompressed) {
      super(name);
      this.opener = opener;
      this.mayBeCompressed = mayBeCompressed;
    }

    private synchronized byte[] head() throws IOException {
      if (head == null) {
        if (opened) {
          throw spent();
        }
        opened = true;
        var pipe = opener.get();
        try {
          var in = mayBeCompressed ? Decoding.decompress(pipe) : pipe;
          head = in.readNBytes(LOOK_AHEAD);
          rest = head.length < LOOK_AHEAD ? null : in;
        } finally {
          if (rest == null) {
            pipe.close();
          }
        }
      }
      return head;
    }

    @Override
    synchronized InputStream open() throws IOException {
      var start = new ByteArrayInputStream(head());
      if (measure().isPresent()) {
        return start;
      }
      if (rest == null) {
        throw spent();
      }
      var whole = new SequenceInputStream(start, rest);
      rest = null;
      return whole;
    }

    @Override
    OptionalLong measure() throws IOException {
      return head().length < LOOK_AHEAD ? OptionalLong.of(head().length) : OptionalLong.empty();
    }

    private BitsieveException spent() {
      return new BitsieveException(
          name + " is a pipe, and cannot be read a second time. Save it to a file first.");
    }
  }

  private static final class InMemory extends ByteSource {
    private final byte[] bytes;

    private final long emptyCells;

    InMemory(byte[] bytes, String name, long emptyCells) {
      super(name);
      this.bytes = bytes;
      this.emptyCells = emptyCells;
    }

    @Override
    long emptyCells() {
      return emptyCells;
    }

    @Override
    InputStream open() {
      return new ByteArrayInputStream(bytes);
    }

    @Override
    OptionalLong measure() {
      return OptionalLong.of(bytes.length);
    }
  }
}
