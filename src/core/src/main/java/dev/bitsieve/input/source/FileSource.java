package dev.bitsieve.input.source;

import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// A file, a folder or a glob. Each reading takes the files as they then are, unless it is pinned.
final class FileSource extends Source {
  private final Path path;
  private final @Nullable State pinned;

  private record State(List<Snapshot> files, int leftOut) {}

  FileSource(Path path) {
    this(path, null);
    var _ = FileSet.of(path); // so that a wrong name is reported where it was given
  }

  private FileSource(Path path, @Nullable State pinned) {
    super(path.toString());
    this.path = path;
    this.pinned = pinned;
  }

  private State state() {
    if (pinned != null) {
      return pinned;
    }
    var found = FileSet.of(path);
    return new State(found.files().stream().map(Snapshot::of).toList(), found.leftOut());
  }

  @Override
  public Source pinned() {
    return new FileSource(path, state());
  }

  @Override
  public List<Path> files() {
    return pinned == null
        ? FileSet.of(path).files()
        : pinned.files.stream().map(Snapshot::file).toList();
  }

  @Override
  public List<String> fileNames() {
    return files().stream().map(Path::toString).toList();
  }

  @Override
  public OptionalLong storedBytes(boolean mayWait) {
    return OptionalLong.of(state().files.stream().mapToLong(Snapshot::size).sum());
  }

  @Override
  void open(Unpacker unpacker, Visitor visitor, boolean isPeek) {
    var state = state();
    visitor.leaveOut(state.leftOut);
    long before = 0;
    for (var file : state.files) {
      if (!open(file, before, unpacker)) {
        return;
      }
      before += file.size();
    }
  }

  /// A change is the likelier cause of any other failure, so it is reported first.
  private static boolean open(Snapshot file, long before, Unpacker unpacker) {
    var name = file.file().toString();
    boolean wantsMore;
    try (var in = file.open()) {
      wantsMore =
          unpacker.visit(
              new Part(name, Part.Origin.FILE, in, file.file(), () -> before + in.getCount()));
    } catch (IOException | BitsieveException e) {
      if (!Thread.currentThread().isInterrupted()) {
        file.requireIntact();
      }
      throw e instanceof IOException failure ? Part.failure(name, failure) : (BitsieveException) e;
    }
    file.requireIntact();
    return wantsMore;
  }

  /// Each file of a folder may have been packed differently.
  @Override
  public long readingMemory() {
    var unpacker = new Unpacker(_ -> false);
    state().files.forEach(file -> open(file, 0, unpacker));
    return unpacker.memory();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileSource files
        && path.equals(files.path)
        && Objects.equals(pinned, files.pinned);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
