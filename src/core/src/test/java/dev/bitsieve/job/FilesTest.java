package dev.bitsieve.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.support.SpillFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
  @TempDir Path folder;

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
