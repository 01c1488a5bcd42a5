package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// `-o` and `--count`.
final class OutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the result here, whole or not at all.")
  @Nullable Path file;

  @Option(names = "--count", description = "Print only how many results there are.")
  boolean countOnly;

  /// The file to write, if there is one; `-` stands for standard output.
  static Optional<Path> fileIn(@Nullable Path option) {
    return Optional.ofNullable(option).filter(file -> !file.toString().equals("-"));
  }

  /// Runs a job in the form that the options and the console call for.
  <T> T deliver(
      Console console,
      Function<Path, T> toFile,
      Function<OutputStream, T> toStream,
      Supplier<T> unwritten,
      ToLongFunction<T> count) {
    T report =
        fileIn(file)
            .map(toFile)
            .orElseGet(() ->
                !countOnly && console instanceof Console.Terminal terminal
                    ? toStream.apply(terminal.out())
                    : unwritten.get());
    if (countOnly) {
      print(console, count.applyAsLong(report) + "\n");
    }
    return report;
  }

  /// Writes to a terminal's standard output. A notebook shows the command's value instead.
  static void print(Console console, String text) {
    if (console instanceof Console.Terminal terminal) {
      print(terminal.out(), text);
    }
  }

  static void print(OutputStream out, String text) {
    try {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
