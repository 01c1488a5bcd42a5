package dev.bitsieve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.cli.Cli;
import dev.bitsieve.cli.Console;
import dev.bitsieve.input.Lines;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/// A folder for one benchmark's files, and the running of whole processes in it.
final class Workbench implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("bitsieve.root"));
  static final int CORES = Runtime.getRuntime().availableProcessors();

  private static final long FREE_SPACE_TO_LEAVE = 10_000_000_000L;
  private static final Pattern PEAK = Pattern.compile("peak memory .*");

  final Path folder;

  Workbench() throws IOException {
    folder =
        Files.createTempDirectory(Files.createDirectories(ROOT.resolve("target/bench")), "run");
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  /// The disk space that a benchmark may take.
  long room() {
    return folder.toFile().getUsableSpace() - FREE_SPACE_TO_LEAVE;
  }

  /// Runs a shell line, in which `bitsieve` is the built command, and returns what it printed.
  String shell(String line) throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder("bash", "-c", "set -e -o pipefail; " + line)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    builder
        .environment()
        .merge(
            "PATH",
            ROOT.resolve("target/dist/bin").toString(),
            (old, bin) -> bin + File.pathSeparator + old);
    var process = builder.start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(line + " failed: " + output);
    }
    return output;
  }

  /// A shell line that writes its answer to the file `out`.
  Race.Entrant command(String line) {
    return writing(
        () -> PEAK.matcher(shell(line)).results().map(peak -> peak.group()).findAny().orElse(""));
  }

  /// DuckDB's own command line, with the whole machine. Its rows go to `out`.
  Race.Entrant duckDbProcess(String query, String format) throws IOException, InterruptedException {
    var statements =
        "SET preserve_insertion_order = false; COPY (%s) TO 'out' (%s)".formatted(query, format);
    return command(peer("duckdb") + " -c " + quoted(statements));
  }

  /// A line of Python that has Polars as `pl`, and writes to `out`.
  Race.Entrant polars(String line) throws IOException, InterruptedException {
    return command(peer("python") + " -c " + quoted("import polars as pl; " + line));
  }

  /// A program of the peers' environment, as a word for the shell.
  String peer(String program) throws IOException, InterruptedException {
    shell(quoted(ROOT.resolve("bitsieve").toString()) + " bench-peers");
    return quoted(ROOT.resolve("target/peers/bin").resolve(program).toString());
  }

  static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  /// The same as [#command], in this process.
  Race.Entrant call(List<String> arguments) {
    var terminal =
        new Console.Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream());
    return writing(() -> {
      Cli.execute(arguments, terminal);
      return "";
    });
  }

  Race.Entrant duckDb(String memoryLimit, String query) {
    return duckDb(memoryLimit, CORES, query);
  }

  /// A query whose rows go to `out`. It runs in this process, so DuckDB's start-up is not counted.
  Race.Entrant duckDb(String memoryLimit, int threads, String query) {
    return writing(() -> {
      try (var connection = DriverManager.getConnection("jdbc:duckdb:");
          var statement = connection.createStatement()) {
        statement.execute(
            "SET preserve_insertion_order = false; SET threads = %d; SET memory_limit = '%s'; SET temp_directory = %s"
                .formatted(threads, memoryLimit, sql("duck")));
        statement.execute(
            "COPY (%s) TO %s (FORMAT csv, HEADER false, QUOTE '')".formatted(query, sql("out")));
      }
      return "";
    });
  }

  /// A file as a table with the one column `v`, read with no guessing and no quoting.
  String table(String name, String type) {
    return "read_csv(%s, columns = {'v': '%s'}, header = false, auto_detect = false, quote = '', escape = '', delim = '\t')"
        .formatted(sql(name), type);
  }

  String sql(String name) {
    return "'" + file(name).toString().replace("'", "''") + "'";
  }

  /// Work that returns a remark, and whose answer is the file `out`.
  Race.Entrant writing(Callable<String> work) {
    return clock -> {
      shell("rm -f out; sync"); // so that no entrant waits on another's writes
      var remark = clock.time(work);
      var out = file("out");
      return new Race.Note(
          Files.exists(out) ? "checksum " + Long.toHexString(Lines.of(out).checksum()) : "done",
          remark);
    };
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }
}
