package dev.bitsieve.cli;

import dev.bitsieve.job.OutputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Objects;

/// Where the shell has pointed the process's output.
final class StandardOutput {
  private static final Path FILE = Path.of("/dev/stdout");

  private StandardOutput() {}

  /// Refuses `operand` as an input if the result would be written into it, as after `>> operand`.
  static void requireApart(Console console, String operand) {
    boolean standardInput = operand.equals("-");
    if (console instanceof Console.Terminal
        && OutputFile.isPartOf(FILE, Path.of(standardInput ? "/dev/stdin" : operand))) {
      throw new IllegalArgumentException(
          "Standard output is redirected into %s, which this command reads. Write to another file."
              .formatted(standardInput ? "the file on standard input" : operand));
    }
  }

  /// Whether a write failed only because its reader has had enough, as `head` does.
  ///
  /// Java gives no error number, and the words for it depend on the locale, so they are compared
  /// with those of a pipe that is broken on purpose.
  static boolean readerLeft(IOException failure) {
    try {
      var pipe = Pipe.open();
      pipe.source().close();
      try (var sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException brokenPipe) {
      return Objects.equals(brokenPipe.getMessage(), failure.getMessage());
    }
  }
}
