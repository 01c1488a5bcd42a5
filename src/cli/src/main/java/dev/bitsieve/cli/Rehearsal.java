package dev.bitsieve.cli;

import dev.bitsieve.job.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/// Runs one small command of each kind, so that the JDK's ahead-of-time cache learns what they
/// load.
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    try (var scratch = Scratch.createIn(Scratch.defaultParent())) {
      var files =
          Map.of(
              "INTS",
              scratch.newFile(),
              "TABLE",
              scratch.newFile(),
              "PARQUET",
              scratch.newFile(),
              "JSON",
              scratch.newFile(),
              "OUT",
              scratch.newFile());
      Files.writeString(files.get("TABLE"), "id,name\n1,a\n");
      Files.writeString(files.get("JSON"), "{\"id\":1}\n");
      Files.write(
          files.get("PARQUET"), IOUtils.resourceToByteArray("/dev/bitsieve/cli/rehearsal.parquet"));
      for (var line :
          List.of(
              "generate ints --n 1000 -o INTS",
              "ints once INTS -o OUT",
              "ints contains INTS 1",
              "ints distinct TABLE --column id",
              "lines intersect INTS -",
              "lines intersect TABLE TABLE --column id --count",
              "lines distinct TABLE --column name --rows -o OUT",
              "lines subtract TABLE TABLE --column id --rows",
              "lines subtract PARQUET JSON --column id --rows",
              "lines counts INTS --top 3",
              "lines overlap INTS TABLE",
              "bloom size --n 1e6 --p 0.01",
              "bloom build INTS -o OUT",
              "bloom query OUT INTS",
              "bloom info OUT",
              "lines --help")) {
        var command =
            Pattern.compile(" ")
                .splitAsStream(line)
                .map(word -> files.containsKey(word) ? files.get(word).toString() : word);
        Main.run(
            command.toList(),
            new Console.Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream()),
            System.err);
      }
    }
  }
}
