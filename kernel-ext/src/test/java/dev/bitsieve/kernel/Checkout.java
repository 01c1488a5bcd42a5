package dev.bitsieve.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/// The built checkout that the integration tests run in.
final class Checkout {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path DIST = ROOT.resolve("target/dist");

  record Result(int status, String output) {}

  private Checkout() {}

  /// A shell line, in which `$ROOT` is the checkout and `bitsieve` the built command.
  static ProcessBuilder shell(Path folder, String line) {
    var builder =
        new ProcessBuilder("bash", "-c", line).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("ROOT", ROOT.toString());
    builder
        .environment()
        .merge("PATH", DIST.resolve("bin").toString(), (old, bin) -> bin + ":" + old);
    return builder;
  }

  static Result run(Path folder, String line) throws IOException, InterruptedException {
    var process = shell(folder, line).start();
    process.getOutputStream().close();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output);
  }

  static String output(Path folder, String line) throws IOException, InterruptedException {
    var result = run(folder, line);
    assertThat(result.status).as(result.output).isZero();
    return result.output;
  }

  /// Waits until `condition` holds; the test's time-out bounds the wait.
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
