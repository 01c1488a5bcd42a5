package dev.bitsieve.input.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.bitsieve.input.Inputs;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.job.BitsieveException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
  private static final List<String> KEYS =
      IntStream.range(0, 3000).mapToObj(i -> "key " + i).toList();

  @TempDir Path folder;

  private static byte[] bytes(List<String> lines) {
    return (String.join("\n", lines) + "\n").getBytes(UTF_8);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  private List<Lines> asFileAndPipe(byte[] bytes) throws IOException {
    return List.of(Lines.of(write("in", bytes)), Inputs.named("pipe", bytes));
  }

  @ParameterizedTest
  @FieldSource("dev.bitsieve.input.Inputs#COMPRESSIONS")
  void compressedTextIsReadWholeOrRefused(String kind) throws IOException {
    byte[] packed = Inputs.compress(kind, bytes(KEYS));
    for (var lines : asFileAndPipe(packed)) {
      assertThat(lines.toList()).isEqualTo(KEYS);
    }
    for (var lines : asFileAndPipe(Arrays.copyOf(packed, packed.length - 9))) {
      assertThatThrownBy(lines::toList).hasMessageContaining("Cannot read");
    }
    if (!kind.equals("deflate")) {
      assertThat(Inputs.named("joined", Inputs.join(packed, packed)).toList()).hasSize(6000);
    }
  }

  @Test
  void gzipMayBePaddedWithZerosButNotWithText() throws IOException {
    byte[] packed = Inputs.compress("gz", bytes("a\n"));
    assertThat(Inputs.named("in", Arrays.copyOf(packed, 10_240)).toList()).containsExactly("a");
    assertThatThrownBy(() -> Inputs.named("in", Inputs.join(packed, bytes("b\n"))).toList())
        .hasMessageContaining("Cannot read");
  }

  @Test
  void aLargeWindowIsChargedToTheJob() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new ZstdOutputStream(packed).setLong(27)) {
      out.write(bytes(KEYS));
      out.flush();
    }
    byte[] wide = packed.toByteArray();
    assertThat(Inputs.named("in", wide).readingMemory()).isEqualTo(1 << 27);
    wide[5] = (byte) ((31 - 10) << 3);
    assertThat(Inputs.named("in", wide).toList()).isEqualTo(KEYS);
    wide[5] = (byte) ((36 - 10) << 3);
    assertThatThrownBy(() -> Inputs.named("in", wide).toList())
        .hasMessageContaining("needs 64 GiB");
    assertThat(Inputs.named("in", Inputs.compress("xz", bytes(KEYS))).readingMemory())
        .isBetween(8L << 20, 9L << 20);
  }

  @Test
  void textThatStartsLikeCompressionIsText() {
    for (var line : List.of("BZh91AY", "x^abc", "P*M", "PK", "ustar")) {
      assertThat(Inputs.text(line + "\n").toList()).containsExactly(line);
    }
  }

  @Test
  void theFilesOfAnArchiveAreReadInTurn() throws IOException {
    var files =
        new TreeMap<>(
            Map.of(
                "./a.csv",
                bytes("id,n\n1,x"),
                "b/c.csv.gz",
                Inputs.compress("gz", bytes("n;ID\ny;2\n")),
                "__MACOSX/._a.csv",
                new byte[9]));
    for (byte[] archive :
        List.of(Inputs.zip(files), Inputs.tar(files), Inputs.compress("xz", Inputs.tar(files)))) {
      for (var lines : asFileAndPipe(archive)) {
        assertThat(lines.column("id").toList()).containsExactly("1", "2");
        assertThat(Inputs.summary(lines).skipped(Skipped.HIDDEN_FILE)).isOne();
      }
    }
  }

  @Test
  void aDamagedArchiveIsAnError() throws IOException {
    byte[] zip = Inputs.zip(Map.of("a", bytes(KEYS)));
    var text = new String(zip, ISO_8859_1);
    zip[text.lastIndexOf("PK\7\10") + 4] ^= 1;
    zip[text.lastIndexOf("PK\1\2") + 16] ^= 1;
    byte[] tar = Inputs.tar(Map.of("a", bytes(KEYS)));
    for (byte[] archive :
        List.of(zip, Arrays.copyOf(zip, 2000), Arrays.copyOf(tar, 9000), Inputs.join(tar, tar))) {
      for (var lines : asFileAndPipe(archive)) {
        assertThatThrownBy(lines::toList).isInstanceOf(BitsieveException.class);
      }
    }
  }

  @Test
  void whatIsNotTextIsAnErrorThatSaysSo() throws IOException {
    var files =
        Map.of(
            "workbook", Inputs.zip(Map.of("[Content_Types].xml", bytes("<a/>"))),
            "SQLite", bytes("SQLite format 3\0"),
            "PDF", bytes("%PDF-1.7\n"),
            "UTF-16", "a\nb\n".getBytes(StandardCharsets.UTF_16LE),
            "NUL", Inputs.compress("gz", bytes("a\n".repeat(3999) + "\0")));
    for (var file : files.entrySet()) {
      for (var lines : asFileAndPipe(file.getValue())) {
        assertThatThrownBy(lines::toList).hasMessageContainingAll("not text", file.getKey());
      }
    }
    assertThat(Inputs.text("a\0\n").raw().toList()).containsExactly("a\0");
    assertThat(Inputs.text("a\n".repeat(4000) + "\0").toList()).endsWith("\0");
  }

  @Test
  void foldersAndGlobsGiveTheirFilesInNameOrder() throws IOException {
    write("d/b.log", bytes("b"));
    write("d/a.log", bytes("\uFEFFa"));
    write("d/e/c.log", bytes("c\n"));
    write("d/_temporary/x.log", bytes("x\n"));
    write("d/.x.log", bytes("x\n"));
    write("d/[ab].txt", bytes("odd\n"));

    assertThat(Lines.of(folder.resolve("d")).toList()).containsExactly("odd", "a", "b", "c");
    assertThat(Lines.of(folder + "/d/*.log").toList()).containsExactly("a", "b");
    assertThat(Lines.of(folder + "/*/**/*.log").toList()).containsExactly("a", "b", "c");
    assertThat(Lines.of(folder + "/d/[ab].txt").toList()).containsExactly("odd");
    assertThat(Lines.of(folder + "/d/_temporary").toList()).containsExactly("x");
    assertThatThrownBy(() -> Lines.of(folder + "/d/*.csv")).hasMessageContaining("no such file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate", "rotate", "rewrite"})
  void aFileThatChangesUnderAReadingIsAnError(String change) throws IOException {
    var file = write("log", bytes(KEYS));
    var other = write("other", bytes(KEYS));
    Lines.Sink changer =
        block -> {
          try {
            if (block.sequence() == 2) {
              var _ =
                  switch (change) {
                    case "truncate" -> Files.write(file, new byte[0]);
                    case "rotate" -> Files.move(other, file, StandardCopyOption.REPLACE_EXISTING);
                    default -> Files.write(file, bytes("new\n".repeat(99_000)));
                  };
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    assertThatThrownBy(() -> Inputs.read(Lines.of(file), 100_000, changer))
        .hasMessageContaining("while it was being read");
  }

  @Test
  void pinnedLinesAreTheFileAsItStood() throws IOException {
    var file = write("log", bytes("a\n"));
    var live = Lines.of(file);
    var pinned = live.pinned();
    Files.write(file, bytes("b\n"), StandardOpenOption.APPEND);
    assertThat(pinned.toList()).containsExactly("a");
    assertThat(live.toList()).containsExactly("a", "b");

    Files.write(file, new byte[0]);
    assertThatThrownBy(pinned::toList).hasMessageContaining("was cut");
  }

  @Test
  void aStartThatPacksWellDoesNotMisleadTheEstimate() throws IOException {
    var random = new Random(1);
    var rest = random.longs(300_000).mapToObj(Long::toHexString).toList();
    byte[] text = Inputs.join(bytes("same line\n".repeat(1_000_000)), bytes(rest));
    var size = Lines.of(write("in.gz", Inputs.compress("gz", text))).size().orElseThrow();
    assertThat((double) size.bytes() / text.length).isBetween(0.85, 1.15);
  }

  @Test
  @Timeout(20)
  void aSlowPipeGivesItsLinesAsTheyArrive() throws Exception {
    var seen = new LinkedBlockingQueue<String>();
    var writer = new PipedOutputStream();
    var lines = Lines.of(new PipedInputStream(writer), "pipe");
    var reading =
        CompletableFuture.supplyAsync(
            () -> Inputs.read(lines, 1 << 30, block -> seen.add(block.text(0))));
    for (var line : List.of("a", "b")) {
      writer.write(bytes(line + "\n"));
      writer.flush();
      assertThat(seen.take()).isEqualTo(line);
    }
    writer.close();
    assertThat(reading.get().count()).isEqualTo(2);
  }

  @Test
  void aLongPipeIsReadAgainOnlyFromASpool() {
    byte[] text = bytes("0123456789\n".repeat(500_000));
    var once = Inputs.named("pipe", text);
    assertThat(once.size()).isEmpty();
    assertThat(once.toList()).hasSize(500_000);
    assertThatThrownBy(once::toList).hasMessageContaining("second time");

    var spooled =
        Inputs.named("pipe", text)
            .rereadable(in -> {
              byte[] copy = Uncheck.get(in::readAllBytes);
              return () -> new ByteArrayInputStream(copy);
            });
    assertThat(spooled.toList()).hasSize(500_000).isEqualTo(spooled.toList());
  }
}
