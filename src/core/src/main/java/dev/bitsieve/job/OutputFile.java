package dev.bitsieve.job;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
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
import java.util.function.Function;
import java.util.regex.Pattern;

/// Writes a file so that it appears whole or not at all, even if it is also an input.
///
/// Only a regular file is ever replaced: a FIFO or a device is written through, and a symbolic link
/// is followed.
public final class OutputFile {
  private static final int MAX_LINKS = 40;

  // These may lead to a regular file that the shell opened for appending.
  private static final Pattern OPEN_DESCRIPTOR =
      Pattern.compile("/dev/std(out|err)|/(dev|proc/\\w+)/fd/\\d+");

  /// Produces a file's bytes. An [UncheckedIOException] counts as a failure to write, too.
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /// As [#write], for content that has a result, such as a report.
  public static <T> T writeAndGet(Path file, Function<OutputStream, T> content) {
    var result = new ArrayList<T>(1);
    write(file, out -> result.add(content.apply(out)));
    return result.getFirst();
  }

  private OutputFile() {}

  /// Replaces `file` with `content`, which gets an unbuffered stream.
  public static void write(Path file, Content content) {
    try {
      if (Files.exists(file) && !Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString());
      }
      if (OPEN_DESCRIPTOR.matcher(file.toString()).matches()
          || (Files.exists(file) && !Files.isRegularFile(file))) {
        // Unlike Files.newOutputStream, a channel can be interrupted while a FIFO is stalled.
        try (var out = Channels.newOutputStream(FileChannel.open(file, APPEND))) {
          content.writeTo(out);
        }
      } else {
        replace(followLinks(file), content);
      }
    } catch (IOException e) {
      throw BitsieveException.cannot("write " + file, e);
    } catch (UncheckedIOException e) {
      throw BitsieveException.cannot("write " + file, requireNonNull(e.getCause()));
    }
  }

  private static void replace(Path file, Content content) throws IOException {
    try (var scratch = Scratch.createIn(requireNonNull(file.getParent()))) {
      var draft = scratch.newFile();
      try (var out = Files.newOutputStream(draft, CREATE_NEW, WRITE)) {
        var old = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (old != null && Files.exists(file)) {
          Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        content.writeTo(out);
      }
      Files.move(draft, file, ATOMIC_MOVE);
    }
  }

  /// Unlike `toRealPath`, this also follows a link to a file that does not exist yet.
  private static Path followLinks(Path file) throws IOException {
    var target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }
}
