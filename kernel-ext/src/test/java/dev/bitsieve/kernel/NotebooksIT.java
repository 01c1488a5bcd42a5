package dev.bitsieve.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class NotebooksIT {
  @TempDir Path folder;

  static Stream<String> notebooks() {
    return Stream.of(Checkout.ROOT.resolve("notebooks").toFile().list())
        .filter(name -> name.endsWith(".ipynb"))
        .sorted();
  }

  @ParameterizedTest
  @MethodSource("notebooks")
  void runsWithNoErrorOrWarning(String name) throws Exception {
    Checkout.output(
        folder,
        "BITSIEVE_SCALE=0.001 \"$ROOT/bitsieve\" run \"$ROOT/notebooks/"
            + name
            + "\" -o out.ipynb");
    assertThat(folder.resolve("out.ipynb"))
        .content(UTF_8)
        .contains("image/png")
        .doesNotContain("\"stderr\"", "could not be shown", "\"data\": {}");
  }

  @Test
  void theListOfShippedNotebooksIsUpToDate() throws Exception {
    var shipped = Checkout.ROOT.resolve("notebooks");
    for (var name : notebooks().toList()) {
      var digest =
          MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(shipped.resolve(name)));
      assertThat(shipped.resolve(".sha256"))
          .as("in notebooks/, run: sha256sum *.ipynb >.sha256")
          .content(UTF_8)
          .contains(HexFormat.of().formatHex(digest) + "  " + name);
    }
  }

  @Test
  void aFailingCellFailsTheRun() throws Exception {
    Files.writeString(
        folder.resolve("bad.ipynb"),
        """
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{"cell_type": "code", "metadata": {},
         "execution_count": null, "outputs": [], "source": "check(1 > 2, \\"one exceeds two\\")"}]}\
        """);
    var result = Checkout.run(folder, "\"$ROOT/bitsieve\" run bad.ipynb -o out.html");
    assertThat(result.output()).contains("Not true: one exceeds two");
    assertThat(result.status()).isNotZero();
  }
}
