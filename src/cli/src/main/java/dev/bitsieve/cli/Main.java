package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.JobStoppedException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.sets.Report;
import dev.bitsieve.shard.LineReport;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.BrokenInputStream;
import org.jspecify.annotations.Nullable;

/// The command line as a process: streams, Ctrl-C and the exit status.
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;
  static final int STOPPED = 130;

  static {
    // Or picocli opens every jar to look for Groovy, and loads converters that nothing here needs.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
  }

  private Main() {}

  public static void main(String[] arguments) {
    if (Boolean.getBoolean("bitsieve.progress")) {
      Job.watch(new ProgressLine(System.err));
    }
    var finished = new CountDownLatch(1);
    var command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(command, finished)));
    int status;
    try {
      // A channel can be interrupted while the reader of a pipe is stalled.
      var out = Channels.newOutputStream(new FileOutputStream(FileDescriptor.out).getChannel());
      status = run(List.of(arguments), new Console.Terminal(standardInput(), out), System.err);
    } finally {
      finished.countDown();
    }
    // System.exit looks for a logger in every jar, which would be a fifth of a small command's
    // time.
    if (status != DONE) {
      System.exit(status);
    }
  }

  private static InputStream standardInput() {
    return Boolean.getBoolean("bitsieve.stdin.closed")
        ? new BrokenInputStream(
            () -> new IOException("it is closed. Pipe something in, or name a file"))
        : new FileInputStream(FileDescriptor.in);
  }

  /// On Ctrl-C, gives the job time to delete its scratch.
  private static void stop(Thread command, CountDownLatch finished) {
    if (finished.getCount() > 0) {
      command.interrupt();
      try {
        var _ = finished.await(1, TimeUnit.MINUTES);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static int run(List<String> arguments, Console.Terminal terminal, PrintStream err) {
    try {
      SignalWitness.startFor(arguments);
      var result = Cli.execute(arguments, terminal);
      if (result instanceof Cli.Help help) {
        OutputOptions.print(terminal, help.text());
      } else if (!(result instanceof Answer)) {
        err.println(summarise(result));
      }
      var figures = System.getenv(RunFigures.FILE);
      if (figures != null) {
        RunFigures.write(result, peakBytes(), Path.of(figures));
      }
      return DONE;
    } catch (IllegalArgumentException e) {
      return report(err, e.getMessage(), WRONG_USAGE);
    } catch (JobStoppedException e) {
      return report(err, e.getMessage(), STOPPED);
    } catch (BitsieveException e) {
      return report(err, e.getMessage(), FAILED);
    } catch (UncheckedIOException e) {
      var cause = requireNonNull(e.getCause());
      return StandardOutput.readerLeft(cause)
          ? DONE
          : report(err, BitsieveException.cannot("write the result", cause).getMessage(), FAILED);
    } catch (OutOfMemoryError _) {
      return report(
          err,
          "Out of memory in a heap of "
              + Quantities.bytes(Runtime.getRuntime().maxMemory())
              + ". Raise --memory.",
          FAILED);
    }
  }

  private static String summarise(Object result) {
    if (result instanceof LineReport report && report.checksum() != 0) {
      return report + ", checksum " + Long.toHexString(report.checksum()) + peakMemory();
    }
    return result + (result instanceof Report ? peakMemory() : "");
  }

  private static int report(PrintStream err, @Nullable String message, int status) {
    err.println("bitsieve: " + message);
    return status;
  }

  private static String peakMemory() {
    long bytes = peakBytes();
    return bytes == 0 ? "" : ", peak memory " + Quantities.bytes(bytes);
  }

  /// The process's peak resident set, or 0 where the system does not tell it.
  private static long peakBytes() {
    try (var status = Files.lines(Path.of("/proc/self/status"), ISO_8859_1)) {
      return status
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }
}
