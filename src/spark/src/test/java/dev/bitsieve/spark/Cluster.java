package dev.bitsieve.spark;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/// A standalone master and two workers, as processes on the loopback address.
final class Cluster implements AutoCloseable {
  final String url;

  private final Path home;
  private final List<Process> daemons = new ArrayList<>();

  /// Spark's home gets its own jars alone, so that executors must be sent ours.
  Cluster(Path home) throws IOException {
    this.home = home;
    var jars = Files.createDirectories(home.resolve("jars"));
    for (var entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      var name = new File(entry).getName();
      if (name.endsWith(".jar")
          && !name.matches("(bitsieve|hash4j|fastcsv|hardwood|jackson-core-3|duckdb).*")) {
        Files.createSymbolicLink(
            jars.resolve(Integer.toHexString(entry.hashCode()) + name), Path.of(entry));
      }
    }
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    url = "spark://127.0.0.1:" + port;
    daemons.add(
        start(
            "master",
            "org.apache.spark.deploy.master.Master",
            List.of("--host", "127.0.0.1", "--port", "" + port, "--webui-port", "0")));
    for (var name : List.of("one", "two")) {
      var options =
          List.of(
              "--host",
              "127.0.0.1",
              "--webui-port",
              "0",
              "--cores",
              "1",
              "--memory",
              "1g",
              "--work-dir",
              home.resolve(name).toString(),
              url);
      daemons.add(start(name, "org.apache.spark.deploy.worker.Worker", options));
    }
  }

  Process start(String log, String mainClass, List<String> arguments) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx600m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dspark.master.rest.enabled=false"));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(List.of("-cp", home + "/jars/*", mainClass));
    command.addAll(arguments);
    var builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve(log + ".log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_DIRS",
                home.toString(),
                "JAVA_HOME",
                System.getProperty("java.home")));
    return builder.start();
  }

  /// Kills an executor that the workers started, as a failing machine would.
  boolean killAnExecutor() {
    return daemons.stream()
        .skip(1)
        .flatMap(Process::children)
        .findFirst()
        .map(ProcessHandle::destroyForcibly)
        .orElse(false);
  }

  @Override
  public void close() {
    var all =
        daemons.stream()
            .flatMap(daemon -> Stream.concat(Stream.of(daemon.toHandle()), daemon.descendants()))
            .toList();
    all.forEach(ProcessHandle::destroyForcibly);
    daemons.forEach(daemon -> daemon.onExit().join());
  }
}
