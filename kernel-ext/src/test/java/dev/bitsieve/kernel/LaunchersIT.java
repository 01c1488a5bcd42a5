package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The launchers, in surroundings other than ours.
@Timeout(120)
class LaunchersIT {
  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text).toFile().setExecutable(true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-u LANG -u LC_ALL -u LC_CTYPE", "LC_ALL=C", "-u LC_ALL LANG=xx_XX.UTF-8"})
  void namesNeedNotBeAscii(String locale) throws Exception {
    write(
        "run",
        "printf 'größe,b\\né,1\\n' > café.csv; env %s bitsieve lines once café.csv --column größe -o 結果; cat 結果"
            .formatted(locale));
    assertThat(Checkout.output(folder, "bash run")).contains("café.csv").endsWith("\né\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
  void theUsersCollectorAndHeapAreOverruledAndTheRestIsKept(String variable) throws Exception {
    var options = "='-XX:+UseG1GC -Xms3g -XX:+PrintCommandLineFlags -Xmx4g'";
    assertThat(
            Checkout.output(
                folder, variable + options + " bitsieve lines once /dev/null --memory 200Mi"))
        .contains("-XX:+UseSerialGC", "-XX:MaxHeapSize=" + (134 << 20), "-XX:-AOTAdapterCaching");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bitsieve lines once - <&- | it is closed",
        "bitsieve ints once /dev/stdin <&- | it is closed",
        "bitsieve generate ints --n 9 >&- | Cannot write the result",
        "bitsieve lines once x --memory 1000T | this machine or container has",
        "bitsieve ints once x --memory=1e99 | this machine or container has",
        "bitsieve ints once x --memory lots | is not a size",
        "JAVA_HOME=old bitsieve --version | old/bin/java is version 17.0.15",
        "JAVA_HOME=old bitsieve install | old/bin/java is version 17.0.15",
        "JAVA_HOME=old bitsieve-kernel x | old/bin/java is version 17.0.15"
      })
  void whatCannotWorkIsOneClearLine(String command, String message) throws Exception {
    write("old/bin/java", "#!/bin/sh\necho 'openjdk version \"17.0.15\" 2025-04-15' >&2");
    var result = Checkout.run(folder, command);
    assertThat(result.status()).isBetween(1, 2);
    assertThat(result.output()).startsWith("bitsieve: ").contains(message);
  }

  @Test
  void scratchFollowsTmpdir() throws Exception {
    var line =
        "seq 9000000 | TMPDIR=\"$ROOT/target\" bitsieve lines once - --count --memory 128M --scratch-limit 1K";
    assertThat(Checkout.run(folder, line).output()).contains(Checkout.ROOT + "/target");
  }

  @ParameterizedTest
  @CsvSource({
    "0::/, memory.max, max, lines, -Xmx797m",
    "0::/, memory.max, max, ints, -XX:MaxRAMPercentage=50",
    "0::/, memory.max, 536870912, lines, -Xmx264m",
    "0::/a/b, a/memory.max, 268435456, ints, -Xmx138m",
    "4:memory:/docker/1, memory/memory.limit_in_bytes, 536870912, lines, -Xmx264m"
  })
  void theDefaultBudgetFollowsTheContainer(
      String group, String file, String limit, String command, String heap) throws Exception {
    write("proc/meminfo", "MemTotal:       16000000 kB\n");
    write("proc/self/cgroup", "7:cpu:/x\n" + group + "\n");
    write("sys/fs/cgroup/" + file, limit + "\n");
    var line =
        "set -eu; source \"$ROOT\"/target/dist/bin/memory.sh; find_limit .; size_heap %s ''; echo $options"
            .formatted(command);
    assertThat(Checkout.output(folder, line)).isEqualTo(heap + "\n");
  }

  @Test
  void theKernelIsInstalledWhereJupyterLooks() throws Exception {
    var usual = Map.of("HOME", "/h");
    var platform = Map.of("HOME", "/h", "JUPYTER_PLATFORM_DIRS", "1");
    assertThat(Installer.dataFolder(usual, true)).hasToString("/h/Library/Jupyter");
    assertThat(Installer.dataFolder(platform, true))
        .hasToString("/h/Library/Application Support/jupyter");
    assertThat(Installer.dataFolder(platform, false)).hasToString("/h/.local/share/jupyter");
  }
}
