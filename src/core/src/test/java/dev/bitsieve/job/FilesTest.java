package dev.bitsieve.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
  @TempDir Path folder;

  @Test
  void aFailingWriteLeavesTheOldFileAndNothingElse() throws IOException {
    var file = Files.writeString(folder.resolve("out"), "old");
    OutputFile.Content failing =
        out -> {
          out.write(1);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> OutputFile.write(file, failing)).hasMessageContaining("No space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void aLinkIsWrittenThroughAndPermissionsAreKept() throws IOException {
    var file = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    var link = Files.createSymbolicLink(folder.resolve("link"), file);
    OutputFile.write(link, out -> out.write('x'));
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
    OutputFile.write(fifo, out -> out.write('x'));
    assertThat(reading.get()).containsExactly("x");
    assertThat(Files.isRegularFile(fifo, LinkOption.NOFOLLOW_LINKS)).isFalse();
  }

  @Test
  void scratchIsPrivateAndOnlyADeadRunsIsReclaimed() throws IOException {
    var dead = Files.createDirectory(folder.resolve(".bitsieve-scratch-1"));
    Files.createFile(dead.resolve("lock"));
    try (var live = Scratch.createIn(folder)) {
      var file = Files.createFile(live.newFile());
      Scratch.createIn(folder).close();
      assertThat(file).exists();
      assertThat(dead).doesNotExist();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
          .isEqualTo("rwx------");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theDefaultScratchIsNotInRam() throws IOException {
    var usual = System.setProperty("java.io.tmpdir", "/dev/shm");
    try {
      assertThat(Files.getFileStore(Scratch.defaultParent()).type()).isNotEqualTo("tmpfs");
    } finally {
      System.setProperty("java.io.tmpdir", usual);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 5, 20, -1})
  void aDamagedSpillFileIsAnError(int damagedByte) throws IOException {
    try (var space = new ScratchSpace(folder, 1000)) {
      var spill = new SpillFile(space);
      spill.append(new byte[40], 8, 40);
      var file = folder.toFile().listFiles()[0].toPath().resolve("1");
      byte[] bytes = Files.readAllBytes(file);
      bytes[Math.max(0, damagedByte)] ^= (byte) (damagedByte < 0 ? 0 : 1);
      Files.write(file, damagedByte < 0 ? Arrays.copyOf(bytes, 30) : bytes);
      assertThatThrownBy(() -> spill.read(new SpillFile.Buffer(), (_, _, _) -> {}))
          .hasMessageContaining("is damaged");
    }
  }
}
