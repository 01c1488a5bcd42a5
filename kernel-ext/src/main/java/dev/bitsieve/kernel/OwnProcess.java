package dev.bitsieve.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.cli.RunFigures;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.JobStoppedException;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Runs a command through `bin/bitsieve`, so that `--memory` bounds a whole process.
final class OwnProcess {
  private static final int MAX_CHARS = 20_000;
  private static final Pattern TERMINAL_CODE = Pattern.compile("\033\\[[?0-9]*[A-Za-z]");

  private final Output output;
  private final String place = UUID.randomUUID().toString();
  private final StringBuilder printed = new StringBuilder();
  private boolean hasBar;

  private OwnProcess(Output output) {
    this.output = output;
  }

  /// Stopping the cell stops the command.
  static ProcessReport run(List<String> arguments, Output output) {
    var command =
        Stream.concat(
            Stream.of(Distribution.folder().resolve("bin/bitsieve").toString()),
            arguments.stream());
    var builder = new ProcessBuilder(command.toList()).redirectErrorStream(true);
    builder
        .environment()
        .putAll(Map.of("BITSIEVE_PROGRESS", "1", "JAVA_HOME", System.getProperty("java.home")));
    try {
      var figures = Files.createTempFile("bitsieve", ".figures");
      try {
        builder.environment().put(RunFigures.FILE, figures.toString());
        long started = System.nanoTime();
        var printed = new OwnProcess(output).await(builder.start());
        var time = Duration.ofNanos(System.nanoTime() - started);
        return new ProcessReport(printed, time, RunFigures.read(figures));
      } finally {
        Files.deleteIfExists(figures);
      }
    } catch (IOException e) {
      throw BitsieveException.cannot("start bitsieve", e);
    }
  }

  private String await(Process process) throws IOException {
    process.getOutputStream().close();
    var reader = Thread.ofPlatform().daemon().start(() -> read(process));
    try {
      reader.join();
      if (process.waitFor() != 0) {
        throw new BitsieveException(printed.toString().strip());
      }
      return printed.toString().strip();
    } catch (InterruptedException _) {
      process.toHandle().destroy();
      throw new JobStoppedException();
    }
  }

  /// The command draws its progress as for a terminal, where a carriage return starts the line
  /// anew.
  private void read(Process process) {
    var line = new StringBuilder();
    try (var in = process.inputReader(UTF_8)) {
      for (int c; (c = in.read()) >= 0; ) {
        line.append((char) c);
        if (c == '\r' || c == '\n') {
          accept(TERMINAL_CODE.matcher(line).replaceAll(""), c == '\r');
          line.setLength(0);
        }
      }
    } catch (IOException e) {
      printed.append(e.getMessage());
    }
    if (hasBar) {
      output.remove(place);
    }
  }

  private void accept(String line, boolean isProgress) {
    if (!isProgress) {
      printed.append(line);
      if (printed.length() > 2 * MAX_CHARS) {
        printed.replace(
            MAX_CHARS / 2, printed.length() - MAX_CHARS / 4, "\n...\n"); // the summary comes last
      }
    } else if (!line.isBlank()) {
      output.showIn(place, !hasBar, new DisplayData(line.strip()));
      hasBar = true;
    }
  }
}
