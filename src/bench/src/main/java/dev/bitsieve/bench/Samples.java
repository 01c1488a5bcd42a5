package dev.bitsieve.bench;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.support.Mix;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.commons.io.FilenameUtils;

/// Text files in shapes that nothing was tuned for. Each is written when it is first named.
final class Samples {
  private static final long VALUES = 20_000_000;
  private static final long LINES = 10_000_000;

  private record Text(long lines, LongFunction<String> line) {}

  private static final Map<String, Text> TEXTS =
      Map.ofEntries(
          Map.entry("tiny", new Text(1000, i -> "" + value(i))),
          Map.entry("million", new Text(1_000_000, i -> "" + value(i))),
          Map.entry("random", new Text(VALUES, i -> "" + value(i))),
          Map.entry("others", new Text(VALUES, i -> "" + value(i + VALUES / 2))),
          Map.entry("sorted", new Text(VALUES, i -> "" + 3 * i)),
          Map.entry(
              "clustered",
              new Text(VALUES, i -> "" + (value(i) % 40 * 100_000_000 + value(~i) % 500_000))),
          Map.entry("equal", new Text(VALUES, _ -> "1234567")),
          Map.entry("addresses", new Text(VALUES, i -> IntegerFormat.IPV4.text(value(i)))),
          Map.entry("words", new Text(LINES, i -> word(i % 7_000_000))),
          Map.entry("more-words", new Text(LINES, i -> word(i + LINES / 2))),
          Map.entry("short", new Text(5 * LINES, i -> Long.toString(value(i) % 40_000, 36))),
          Map.entry("long", new Text(5000, i -> word(i % 4000).repeat(3000))),
          Map.entry("non-ascii", new Text(LINES, i -> "größe-東京-" + word(i % 7_000_000))),
          Map.entry(
              "table",
              new Text(
                  LINES / 2,
                  i ->
                      i == 0
                          ? "row,id,name,note"
                          : i + "," + value(i) + "," + word(i % 3_000_000) + ",\"one, two\"")));

  /// Shell lines that turn a file into another form, by that form's suffix.
  private static final Map<String, String> FORMS =
      Map.of(
          "gz",
          "gzip -1",
          "zst",
          "zstd",
          "lz4",
          "lz4",
          "xz",
          "xz -0 -T0",
          "bz2",
          "bzip2",
          "crlf",
          "sed 's/$/\\r/'",
          "utf16",
          "iconv -f UTF-8 -t UTF-16");

  private Samples() {}

  static boolean has(String name) {
    return TEXTS.containsKey(FilenameUtils.removeExtension(name));
  }

  static void write(String name, Workbench bench) throws IOException, InterruptedException {
    if (Files.exists(bench.file(name))) {
      return;
    }
    var plain = FilenameUtils.removeExtension(name);
    if (!plain.equals(name)) {
      write(plain, bench);
      bench.shell(FORMS.get(FilenameUtils.getExtension(name)) + " < " + plain + " > " + name);
      return;
    }
    var text = requireNonNull(TEXTS.get(name));
    Iterable<String> lines = () -> LongStream.range(0, text.lines).mapToObj(text.line).iterator();
    Files.write(bench.file(name), lines);
  }

  private static long value(long number) {
    return Mix.random(1, number) >>> 32;
  }

  /// From 6 to 26 characters.
  private static String word(long number) {
    return Long.toString(Mix.mix(number + 1) >>> 34, 36)
        + "-abcdefghijklmnopqrs".substring(0, (int) (value(number) % 21));
  }
}
