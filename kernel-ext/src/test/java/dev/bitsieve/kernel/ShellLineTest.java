package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellLineTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@/*.log @/?.log @/[ab].log @/[!a].log",
        "'@/*.log' \"@/*\".log @/\\*.log @/'a b'*",
        "@/*/ @/*/c.log @/.*.log @/*.none @/[ 1e3..1e6*10",
        "~ ~/x '~'/x a~ \\~",
        "a\\ b \"\" a#b 'it'\\''s' # a 'comment"
      })
  void splitsAndExpandsAsBashDoes(String pattern) throws Exception {
    Files.createDirectory(folder.resolve("sub"));
    for (var name : List.of("a.log", "b.log", "a b.log", ".h.log", "sub/c.log")) {
      Files.createFile(folder.resolve(name));
    }
    var line = pattern.replace("@", folder.toString());
    assertThat(new ShellLine(line).arguments(List.of()))
        .isEqualTo(Checkout.output(folder, "LC_ALL=C; printf '%s\\n' " + line).lines().toList());
  }
}
