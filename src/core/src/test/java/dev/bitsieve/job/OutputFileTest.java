package dev.bitsieve.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bitsieve.input.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void aFailingWriteLeavesTheOldFileAndNothingElse() throws IOException {
    var file = Files.writeString(folder.resolve("out"), "old");
    OutputFile.Content failing =
        out -> {
          out.write(1);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> OutputFile.ofLines(file).write(failing))
        .hasMessageContaining("No space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void aLinkIsWrittenThroughAndPermissionsAreKept() throws IOException {
    var file = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    var link = Files.createSymbolicLink(folder.resolve("link"), file);
    OutputFile.ofLines(link).write(out -> out.write('x'));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("x");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void aFifoIsWrittenThrough() throws Exception {
    var fifo = folder.resolve("fifo");
    new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor();
    var reading = new FutureTask<>(() -> Lines.of(fifo).toList());
    Thread.ofPlatform().start(reading);
    OutputFile.ofLines(fifo).write(out -> out.write('x'));
    assertThat(reading.get()).containsExactly("x");
    assertThat(Files.isRegularFile(fifo, LinkOption.NOFOLLOW_LINKS)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"x,TEXT", "csv,TEXT", "x.out,TEXT", "x.gz,TEXT", "x.CSV.GZ,CSV", "a.png.csv.zst,CSV"})
  void theNameChoosesTheFormat(String name, FileFormat expected) {
    var output = OutputFile.of(folder.resolve(name), FileFormat.TEXT, FileFormat.CSV);
    assertThat(output.format()).isEqualTo(expected);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pdf", "JPG", "xlsx", "parquet", "png", "xz", "zip", "json", "tar.gz", "gz.gz", "u32.zst"
      })
  void aNameThatPromisesAnotherFormatIsRefused(String ending) {
    assertThatThrownBy(() -> OutputFile.ofLines(folder.resolve("x." + ending)))
        .hasMessageContaining("End it with .txt or .csv");
  }

  @Test
  void whatCouldNotBeLoadedAgainIsNotCompressed() {
    assertThatThrownBy(() -> OutputFile.of(folder.resolve("x.bloom.gz"), FileFormat.SAVED))
        .hasMessageContaining("promises a compressed file");
  }

  @ParameterizedTest
  @CsvSource({"x.txt.gz,gz", "x.zst,zstd"})
  void theNameChoosesTheCompression(String name, String compression) throws IOException {
    for (var text : new String[] {"", "a line\n".repeat(100_000)}) {
      var file = folder.resolve(name);
      OutputFile.ofLines(file).write(out -> out.write(text.getBytes(UTF_8)));
      try (var in =
          new CompressorStreamFactory()
              .createCompressorInputStream(compression, Files.newInputStream(file))) {
        assertThat(in).hasContent(text);
      }
      assertThat(Files.size(file)).isBetween(1L, 10_000L);
    }
  }

  @Test
  void aPlaceThatCannotBeWrittenIsRefusedBeforeTheWork() {
    assertThatThrownBy(() -> OutputFile.ofLines(folder)).hasMessageContaining("it is a folder");
    assertThatThrownBy(() -> OutputFile.ofLines(folder.resolve("missing/x")))
        .hasMessageContaining("there is no folder");
  }

  @Test
  void anInputIsKnownUnderAnyName() throws IOException {
    var input = Files.writeString(folder.resolve("in"), "a");
    var link = Files.createSymbolicLink(folder.resolve("soft"), input);
    for (var output : List.of(input, link, Files.createLink(folder.resolve("hard"), input))) {
      assertThatThrownBy(() -> OutputFile.requireApart(output, input))
          .hasMessageContaining("is also the input");
    }
    assertThat(OutputFile.isPartOf(input, folder)).isTrue();
    assertThat(OutputFile.isPartOf(input, Files.createDirectory(folder.resolve("other"))))
        .isFalse();
    assertThat(OutputFile.isPartOf(Files.copy(input, folder.resolve("copy")), input)).isFalse();
    assertThat(OutputFile.isPartOf(Path.of("/dev/null"), Path.of("/dev/null"))).isFalse();
  }

  @Test
  void ownerAndGroupAreKept() throws IOException {
    assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "only root may give a file away");
    var file = Files.writeString(folder.resolve("out"), "old");
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 5678);
    OutputFile.ofLines(file).write(out -> out.write('x'));
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .isEqualTo(Map.of("uid", 1234, "gid", 5678));
  }

  @Test
  void aStopAfterTheLastByteLeavesTheOldFile() throws IOException {
    var output = OutputFile.ofLines(Files.writeString(folder.resolve("out"), "old"));
    assertThatThrownBy(() -> output.write(_ -> Thread.currentThread().interrupt()))
        .isInstanceOf(JobStoppedException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(output.path()).hasContent("old");
  }
}
