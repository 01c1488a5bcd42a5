package dev.bitsieve.job;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;

/// A file that is what its name says, and appears whole or not at all, even if it is also an input.
///
/// Only a regular file is ever replaced: a FIFO or a device is written through, and a symbolic link
/// is followed.
public final class OutputFile {
  private static final int MAX_LINKS = 40;

  // These may lead to a regular file that the shell opened for appending.
  private static final Pattern OPEN_DESCRIPTOR =
      Pattern.compile("/dev/std(out|err)|/(dev|proc/\\w+)/fd/\\d+");

  private static volatile Runnable lastCheck = () -> {};

  private final Path file;
  private final OutputName name;
  private final FileFormat format;

  /// Produces a file's bytes. An [UncheckedIOException] counts as a failure to write, too.
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputFile(Path file, List<FileFormat> offered) {
    this.file = file;
    name = OutputName.of(file);
    format = name.chooseFrom(offered);
  }

  /// Checks that `file` can be written, and that its name asks for no format but these. It writes
  /// nothing, so it belongs before the work. A name that asks for nothing gets `usual`.
  public static OutputFile of(Path file, FileFormat usual, FileFormat... others) {
    var offered = new ArrayList<>(List.of(others));
    offered.addFirst(usual);
    var output = new OutputFile(file, offered);
    try {
      output.requireWritable();
    } catch (IOException e) {
      throw BitsieveException.cannot("write " + file, e);
    }
    return output;
  }

  /// As [#of], for lines that are written as they were read, and so may be any kind of text.
  public static OutputFile ofLines(Path file) {
    return of(file, FileFormat.TEXT, FileFormat.CSV, FileFormat.TSV, FileFormat.JSON_LINES);
  }

  /// Refuses an output that is the file `input` under any name, or would be read with that folder.
  public static void requireApart(Path output, Path input) {
    if (isPartOf(output, input)) {
      throw new IllegalArgumentException(
          "The output %s is %s the input %s. Write to another file."
              .formatted(output, Files.isDirectory(input) ? "part of" : "also", input));
    }
  }

  /// Whether reading `input`, a file or a folder, would read the regular file `output`.
  public static boolean isPartOf(Path output, Path input) {
    try {
      if (!Files.isRegularFile(output)) {
        return false;
      }
      if (!Files.isDirectory(input)) {
        return Files.isSameFile(output, input);
      }
      for (var part : input.toRealPath().relativize(output.toRealPath())) {
        if (part.toString().startsWith(".") || part.toString().startsWith("_")) {
          return false; // outside the folder, or hidden in it
        }
      }
      return true;
    } catch (IOException _) {
      return false; // Whichever of the two is unusable is reported when it is opened.
    }
  }

  /// Has `check` run just before any file of this process takes its name. It throws to prevent
  /// that.
  public static void checkLast(Runnable check) {
    lastCheck = check;
  }

  public Path path() {
    return file;
  }

  public FileFormat format() {
    return format;
  }

  /// As [#write], for content that has a result, such as a report.
  public <T> T writeAndGet(Function<OutputStream, T> content) {
    var result = new ArrayList<T>(1);
    write(out -> result.add(content.apply(out)));
    return result.getFirst();
  }

  /// Replaces the file with `content`, which gets an unbuffered stream.
  public void write(Content content) {
    try {
      if (isWrittenThrough()) {
        try (var channel = FileChannel.open(file, APPEND)) {
          fill(channel, content);
        }
      } else {
        replace(followLinks(), content);
      }
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    }
  }

  private BitsieveException failure(IOException cause) {
    Job.checkStop(); // an interrupt closes the channel, which is no fault of the file
    return BitsieveException.cannot("write " + file, cause);
  }

  private boolean isWrittenThrough() {
    return OPEN_DESCRIPTOR.matcher(file.toString()).matches()
        || (Files.exists(file) && !Files.isRegularFile(file));
  }

  private void requireWritable() throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder. Name a file in it");
    }
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    if (!isWrittenThrough()) {
      var folder = requireNonNull(followLinks().getParent());
      if (!Files.isDirectory(folder)) {
        throw new IOException("there is no folder " + folder);
      }
      if (!Files.isWritable(folder)) {
        throw new IOException("permission denied in the folder " + folder);
      }
    }
  }

  /// Unlike `Files.newOutputStream`, a channel can be interrupted while a FIFO is stalled.
  private void fill(FileChannel channel, Content content) throws IOException {
    var plain = CloseShieldOutputStream.wrap(Channels.newOutputStream(channel));
    var out = name.compression().around(plain);
    try {
      content.writeTo(out);
      out.close();
    } finally {
      plain.close(); // first, or a compressor would give a broken stream a sound ending
      IOUtils.closeQuietly(out);
    }
  }

  private void replace(Path target, Content content) throws IOException {
    var folder = requireNonNull(target.getParent());
    try (var scratch = Scratch.createIn(folder)) {
      var draft = scratch.newFile();
      boolean replaces;
      try (var channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        fill(channel, content);
        replaces = Files.exists(target);
        if (replaces) {
          copyAccess(target, draft);
          channel.force(true); // or a power cut could leave neither the old content nor the new
        }
      }
      lastCheck.run();
      Job.checkStop();
      Files.move(draft, target, ATOMIC_MOVE);
      if (replaces) {
        sync(folder);
      }
    }
  }

  private static void copyAccess(Path old, Path draft) throws IOException {
    var view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view == null) {
      return;
    }
    var wanted = Files.getFileAttributeView(old, PosixFileAttributeView.class).readAttributes();
    var permissions = wanted.permissions();
    try {
      view.setGroup(wanted.group());
    } catch (FileSystemException _) {
      // What the old group was allowed must not pass to ours.
      List.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE).forEach(permissions::remove);
    }
    try {
      view.setPermissions(permissions);
      view.setOwner(wanted.owner());
    } catch (FileSystemException _) {
      // Only root may give a file away, and some file systems keep neither.
    }
  }

  private static void sync(Path folder) {
    try (var channel = FileChannel.open(folder, READ)) {
      channel.force(true);
    } catch (IOException _) {
      // Not every system syncs a folder. A power cut then leaves the old file or the new, whole.
    }
  }

  /// Unlike `toRealPath`, this also follows a link to a file that does not exist yet.
  private Path followLinks() throws IOException {
    var target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new IOException("its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }
}
