package dev.bitsieve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;

/// The real kernel, in a benchmark's folder. A cell's time includes compiling it and drawing its
/// value.
final class Kernel implements AutoCloseable {
  private final Workbench bench;
  private final PrintWriter cells;
  private final BufferedReader replies;

  Kernel(Workbench bench) throws IOException {
    this.bench = bench;
    var builder =
        new ProcessBuilder("python", Workbench.ROOT + "/src/bench/src/main/python/kernel_driver.py")
            .directory(bench.folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("BITSIEVE_HEAP", "4g");
    var driver = builder.start();
    cells = new PrintWriter(driver.getOutputStream(), true, UTF_8);
    replies = driver.inputReader(UTF_8);
    run("1");
  }

  /// A cell of one line, which writes its answer to the file `out`.
  Race.Entrant cell(String code) {
    return bench.writing(() -> run(code));
  }

  private String run(String code) throws IOException {
    cells.println(code);
    var reply = replies.readLine();
    if (!"ok".equals(reply)) {
      throw new IOException(code + " failed: " + reply);
    }
    return "";
  }

  /// The driver ends the kernel at the end of its input.
  @Override
  public void close() throws IOException {
    cells.close();
    replies.lines().forEach(_ -> {});
    replies.close();
  }
}
