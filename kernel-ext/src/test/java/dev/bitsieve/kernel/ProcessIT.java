package dev.bitsieve.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What only a whole process shows: memory, signals, pipes and limits.
@Timeout(120)
class ProcessIT {
  private static final String LONG_JOB =
      "exec bitsieve lines distinct generate:n=1e9 --count --memory 128M --scratch .";
  private static final String SHORT_JOB =
      "bitsieve lines distinct generate:n=5e6 --count --memory 128M --scratch .";

  @TempDir Path folder;

  private Process startLongJob(int scratchFolders) throws Exception {
    var process = Checkout.shell(folder, LONG_JOB).start();
    Checkout.await(() ->
        Stream.of(folder.toFile().listFiles())
                .filter(scratch -> new File(scratch, "1").exists())
                .count()
            == scratchFolders);
    return process;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ints once", "lines once", "lines once --memory 128M", "ints once --memory 300M"})
  void theHeapThatIsMeantForParquetStarts(String command) throws Exception {
    assertThat(Checkout.output(folder, "echo 7 >parquet.txt; bitsieve " + command + " parquet.txt"))
        .startsWith("7\n");
  }

  @Test
  void aJobsLengthIsJudgedByItsInputs() throws Exception {
    var script =
        """
        source "$ROOT/target/dist/bin/compiler.sh"; seq 100 >few; : >empty; gzip -k few; cp few many; cp few most
        truncate -s 200M many; truncate -s 4G most
        try() { judge_length "$@"; printf %s "${length:0:1}"; }
        try few empty; try few -o most; try few --column id
        try many; try few.gz; try few -; try few .; try 'fe*'; try --count
        try few most; try generate:n=1e9\
        """;
    assertThat(Checkout.output(folder, script)).startsWith("sssmmmmmmll");
  }

  @Test
  void parquetIsNoticedInAFolderAGlobOrByItsFirstBytes() throws Exception {
    var script =
        """
        source "$ROOT/target/dist/bin/memory.sh"; mkdir -p orders/day logs; touch orders/day/a.parquet logs/a
        mkdir hive; printf PAR1 | tee part >hive/0; touch hive/_SUCCESS
        for name in orders 'orders/*/*' part hive 'hive/0*' logs 'logs/*' logs/a -; do
          if names_parquet "$name"; then printf y; else printf n; fi; done\
        """;
    assertThat(Checkout.output(folder, script)).startsWith("yyyyynnnn");
  }

  @ParameterizedTest
  @CsvSource({
    "lines intersect generate:n=1e7 generate:n=1e7, 128, 10000000",
    "'lines once generate:n=6e6,style=urls', 250, 6000000",
    "'ints distinct generate:n=5e6,distinct', 200, 5000000"
  })
  void theWholeProcessKeepsToItsBudgetAndToFewOpenFiles(String command, int megabytes, String count)
      throws Exception {
    var output =
        Checkout.output(
            folder,
            "ulimit -n 128; bitsieve "
                + command
                + " --count --threads 64 --memory "
                + megabytes
                + "M");
    assertThat(output.lines()).first().isEqualTo(count);
    if (Files.exists(Path.of("/proc/self/status"))) {
      assertThat(Double.parseDouble(output.replaceAll("(?s).*peak memory ([0-9.]+) M.*", "$1")))
          .isLessThanOrEqualTo(megabytes);
    }
  }

  @Test
  void scratchIsCleanedUpAfterAStopAndReclaimedAfterAKill() throws Exception {
    var live = startLongJob(1);
    try {
      var killed = startLongJob(2);
      killed.destroyForcibly().waitFor();
      Checkout.output(folder, SHORT_JOB);
      assertThat(folder.toFile().list()).hasSize(1);
      assertThat(live.isAlive()).isTrue();
    } finally {
      live.toHandle().destroy();
    }
    live.waitFor();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void ctrlCOnAPipelineNeverReplacesTheOutput() throws Exception {
    // With job control on, the pipeline is a process group of its own, as in a terminal.
    var trial =
        """
        set -m; echo old > keep.txt
        (seq 1000; sleep 30) | bitsieve lines distinct - -o keep.txt &
        until [[ -f $(echo .bitsieve-scratch-*/1) ]]; do sleep 0.05; done
        sleep 0.2; kill -INT %1; wait
        """;
    for (int i = 0; i < 3; i++) {
      Checkout.run(folder, trial);
      assertThat(folder.resolve("keep.txt")).hasContent("old");
      assertThat(folder.toFile().list()).containsExactly("keep.txt");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lines distinct x", "ints once link", "lines once - < x"})
  void appendingToAnInputIsRefused(String command) throws Exception {
    var result = Checkout.run(folder, "echo 1 > x; ln -s x link; bitsieve " + command + " >> x");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.output()).contains("which this command reads");
    assertThat(folder.resolve("x")).hasContent("1");
  }

  @Test
  void aConnectionThatIsResetIsAFailure() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      var line =
          "exec bitsieve generate lines --n 1e8 > /dev/tcp/127.0.0.1/" + server.getLocalPort();
      var process = Checkout.shell(folder, line).start();
      try (var connection = server.accept()) {
        connection.getInputStream().readNBytes(1000);
        connection.setSoLinger(true, 0);
      }
      assertThat(process.waitFor()).isEqualTo(1);
      assertThat(process.inputReader(UTF_8).readLine()).contains("Cannot write the result");
    }
  }

  @Test
  void pipesWorkAndHeadEndsItQuietly() throws Exception {
    assertThat(
            Checkout.output(folder, "set -o pipefail; bitsieve generate lines --n 1e7 | head -n 1")
                .lines())
        .hasSize(1);
    assertThat(
            Checkout.output(
                folder,
                "seq 1000000 | gzip | bitsieve lines intersect - <(seq 1000000 2000000) 2>/dev/null"))
        .isEqualTo("1000000\n");
    assertThat(
            Checkout.output(
                folder,
                "echo old > log; seq 1 | bitsieve ints once - -o /dev/stdout >> log 2>/dev/null; cat log"))
        .isEqualTo("old\n1\n");
  }
}
