package dev.bitsieve.input.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.input.BoundedInputStream;

/// Where bytes come from: files, a pipe, or something in this process.
public abstract class Source {
  private final String name;

  /// Takes the files of a source in turn.
  public interface Visitor {
    /// Reads `part` to its end and returns true, or returns false to stop.
    boolean visit(Part part) throws IOException;

    /// Counts files that were left out for their names.
    default void leaveOut(int files) {}
  }

  Source(String name) {
    this.name = name;
  }

  /// A file, a named pipe, a folder, or a glob if no file has that very name.
  public static Source of(Path path) {
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)
        ? new Pipe(path.toString(), () -> Files.newInputStream(path))
        : new FileSource(path);
  }

  public static Source of(InputStream in, String name) {
    return new Pipe(name, () -> in);
  }

  /// Bytes that `opener` gives as often as it is asked, or just once if they have no `size`.
  public static Source of(
      String name, Part.Origin origin, OptionalLong size, Supplier<InputStream> opener) {
    return new Source(name) {
      @Override
      public OptionalLong storedBytes(boolean mayWait) {
        return size;
      }

      @Override
      void open(Unpacker unpacker, Visitor visitor, boolean isPeek) throws IOException {
        // A look would use up bytes that come just once, and their name tells all about them.
        var bytes = isPeek && size.isEmpty() ? InputStream.nullInputStream() : opener.get();
        try (var in = BoundedInputStream.builder().setInputStream(bytes).get()) {
          unpacker.visit(new Part(name, origin, in, null, in::getCount));
        }
      }

      @Override
      public long readingMemory() {
        return origin == Part.Origin.FILE ? super.readingMemory() : 0;
      }
    };
  }

  public final String name() {
    return name;
  }

  /// The names of the stored files.
  public List<String> fileNames() {
    return List.of(name);
  }

  /// The names of the stored files or, for an archive, of the first file in it.
  public final List<String> firstNames() {
    var names = new ArrayList<>(fileNames());
    if (Part.ending(names.getFirst()).matches("zip|tar|t[gx]z|tbz2|tzst")) {
      peek(part -> !names.add(part.name()));
    }
    return names;
  }

  /// The stored files, where those are regular ones.
  public List<Path> files() {
    return List.of();
  }

  /// The size as stored. Only what can be read again has one, and a pipe is read ahead to learn
  /// that, if `mayWait`.
  public abstract OptionalLong storedBytes(boolean mayWait);

  /// This source as it is now: reading it after a file has changed is an error. Equal states are
  /// equal sources.
  public Source pinned() {
    return this;
  }

  /// A source that can be read again, for which `spool` keeps a long pipe's bytes.
  public Source rereadable(Function<InputStream, Supplier<InputStream>> spool) {
    return pinned();
  }

  abstract void open(Unpacker unpacker, Visitor visitor, boolean isPeek) throws IOException;

  public final void read(Visitor visitor) {
    visit(visitor, false);
  }

  /// As [#read], for a look at the start, after which a pipe can still be read.
  public final void peek(Visitor visitor) {
    visit(visitor, true);
  }

  private Unpacker visit(Visitor visitor, boolean isPeek) {
    var unpacker = new Unpacker(visitor);
    try {
      open(unpacker, visitor, isPeek);
      return unpacker;
    } catch (IOException e) {
      throw Part.failure(name, e);
    }
  }

  /// What decompressors will hold beside a job's own memory, as the first file tells.
  public long readingMemory() {
    return visit(_ -> false, true).memory();
  }
}
