package dev.bitsieve.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// Any cell is rewritten or refused in words, and one with no magic is left as it is.
/// [#fuzzerTestOneInput] is also a target for Jazzer.
public class MagicFuzzTest {
  private static final List<String> PIECES =
      List.of(
          "%lines ",
          "%bloom size ",
          "%%time",
          "var r = ",
          "\n",
          "\r\n",
          " ",
          "\"",
          "'",
          "\"\"\"",
          "\\",
          "${",
          "}",
          "$",
          "#",
          "//",
          "/*",
          "*/",
          ";",
          "=",
          "%",
          "~",
          "-o ",
          "é",
          "\u2028",
          "x");

  public static void fuzzerTestOneInput(byte[] data) {
    var cell = new String(data, UTF_8);
    MagicSyntax.openLine(cell);
    assertThat(MagicSyntax.onlyCode(cell)).hasSameSizeAs(cell);
    try {
      var java = MagicSyntax.outline(cell);
      assertThat(cell.contains("%") || java.equals(cell)).as(cell).isTrue();
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageContaining("is not closed");
    }
    // With no wildcard, so that no folder is searched.
    var line = new ShellLine(cell.replaceAll("[*?\\[\\]]", ""));
    assertThat(line.arguments(Collections.nCopies(line.expressions().size(), "a b")))
        .hasSameSizeAs(line.words());
  }

  @Test
  void jumbledCellsAreRewrittenOrRefused() {
    var random = new Random(3);
    for (int i = 0; i < 1500; i++) {
      var pieces = random.ints(random.nextInt(14), 0, PIECES.size()).mapToObj(PIECES::get).toList();
      fuzzerTestOneInput(String.join("", pieces).getBytes(UTF_8));
    }
  }
}
