package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
  @TempDir Path folder;

  private Lines file(byte[] bytes) throws IOException {
    return Lines.of(Files.write(folder.resolve("in"), bytes));
  }

  private static Lines text(String text) {
    return Lines.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "in");
  }

  /// Reads in blocks of 64 bytes, so that every kind of line end meets a block's end.
  private static List<String> inTinyBlocks(Lines lines, boolean withNumbers) {
    var all = new ArrayList<String>();
    Lines.Sink sink =
        block ->
            IntStream.range(0, block.count())
                .forEach(
                    i -> all.add((withNumbers ? block.lineNumber(i) + ":" : "") + block.text(i)));
    Job.run("", 0, Unit.BYTES, job -> lines.read(job, new Resources(1, 32_000), () -> sink));
    return all;
  }

  private static String random(long seed, String alphabet) {
    var random = new Random(seed);
    return random
        .ints(random.nextInt(600), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  @Test
  void aLookAtAFragmentLeavesAllOfItToBeRead() {
    var bytes = new BufferedInputStream(new ByteArrayInputStream(new byte[] {'a', '\n', 'b'}));
    var fragment = Lines.ofFragment(bytes, "x.jsonl");
    assertThat(fragment.readingMemory()).isZero();
    assertThat(fragment.shape().headerBytes()).isEmpty();
    assertThat(fragment.toList()).containsExactly("a", "b");
  }

  @Test
  void aSpacedTableMayHoldQuotedLineBreaks() {
    var keys = IntStream.range(0, 300).mapToObj(i -> "key " + i + ",").toList();
    var rows = keys.stream().map(key -> "1, \"a\n\"\"b\", \"" + key + "\"\n");
    var table = "n, note, key\n" + "0, , \n".repeat(60) + rows.collect(Collectors.joining());
    assertThat(inTinyBlocks(text(table).column("key"), false)).isEqualTo(keys);
  }

  @Property(seed = "1", tries = 400)
  void linesAndTheirNumbersAreThoseOfTheJdk(@ForAll long seed, @ForAll boolean onlyLineFeeds) {
    var text = random(seed, onlyLineFeeds ? "abcdefghijklmnopqrstuvwxyzé\n" : "abcdé\1\t \r\n");
    var all = text.lines().toList();
    var expected =
        IntStream.range(0, all.size())
            .filter(i -> !all.get(i).isEmpty())
            .mapToObj(i -> (i + 1) + ":" + all.get(i))
            .toList();
    assertThat(inTinyBlocks(text(text), true)).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 200)
  void rawLinesEndOnlyAtLineFeeds(@ForAll long seed) {
    var text = "\uFEFF" + random(seed, "ab\r\n") + "x";
    assertThat(inTinyBlocks(text(text).raw(), false)).containsExactly(text.split("\n", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkIsHonoured(String charset) throws IOException {
    assertThat(file("\uFEFFé中\r\nlast".getBytes(Charset.forName(charset))).toList())
        .containsExactly("é中", "last");
  }

  @Test
  void theMarksOfJoinedFilesAreDropped() {
    assertThat(text("\uFEFFa\n\uFEFF\n\uFEFFb\n\uFF21\n\uFEFFa").toList())
        .containsExactly("a", "b", "\uFF21", "a");
  }

  @Test
  void aSinkIsFinishedAfterWriting() {
    var finished = new ArrayList<Boolean>();
    var sink =
        new Lines.Sink() {
          @Override
          public void accept(LineBlock block) {}

          @Override
          public void finish() {
            finished.add(true);
          }
        };
    text("a").writeTo(new ByteArrayOutputStream(), Resources.defaults(), () -> sink);
    assertThat(finished).hasSize(1);
  }

  @Test
  void brokenUtf16IsAnError() {
    assertThatThrownBy(() -> file(new byte[] {-1, -2, 'a', 0, 0, -40, 'b', 0}).toList())
        .hasMessageContaining("not valid");
  }

  @Property(seed = "3", tries = 200)
  void quotedCellsSurviveAnyBlockBoundary(@ForAll long seed) {
    var table = new StringBuilder("other,key\r\n");
    var keys = new ArrayList<String>();
    UnaryOperator<String> quoted = cell -> '"' + cell.replace("\"", "\"\"") + '"';
    for (int row = 0; row < 20; row++) {
      keys.add(row + "a,\"é".substring(Math.floorMod(seed + row, 4)));
      var other = random(seed - row, "a,\"\r\n");
      table
          .append(quoted.apply(other.substring(0, other.length() / 8)))
          .append(',')
          .append(quoted.apply(keys.getLast()))
          .append("\r\n");
    }
    assertThat(inTinyBlocks(text(table.toString()).column("key"), false)).isEqualTo(keys);
  }

  @Test
  void generatedExportsHaveTheFaultsThatTheyClaim() throws IOException {
    var pair = ExportPair.of(12_345, 7);
    pair.writeTo(folder.resolve("shop.csv"), folder.resolve("crm.csv"));
    var shop =
        Files.readAllLines(folder.resolve("shop.csv")).stream()
            .skip(1)
            .map(row -> row.split(",", -1)[1])
            .toList();
    var crm =
        Files.readAllLines(folder.resolve("crm.csv")).stream()
            .skip(1)
            .map(row -> row.split(",", -1)[1])
            .collect(Collectors.toSet());

    var seen = new HashSet<String>();
    assertThat(shop).hasSize(12_345);
    assertThat(shop.stream().filter(email -> !seen.add(email)))
        .hasSize(6)
        .isEqualTo(pair.repeated().toList());
    var unmatched =
        shop.stream()
            .filter(email -> !crm.contains(email))
            .collect(
                Collectors.partitioningBy(email -> crm.contains(email.toUpperCase(Locale.ROOT))));
    assertThat(unmatched.get(true)).hasSize(25).isEqualTo(pair.recased().toList());
    assertThat(unmatched.get(false)).hasSize(13).isEqualTo(pair.missing().toList());
  }

  @ParameterizedTest
  @EnumSource(LineStyle.class)
  void aGeneratedPairHasTheOverlapThatItClaims(LineStyle style) {
    var plain = LinePair.of(30_000, 20_000, 0.25, 7).as(style);
    for (var pair : List.of(plain, plain.repeated(3), plain.repeatedByZipf(3))) {
      var a = new HashSet<>(pair.a().toList());
      assertThat(a).hasSize(30_000);
      assertThat(pair.b().toList()).hasSize(20_000 * pair.repeats());
      a.retainAll(new HashSet<>(pair.b().toList()));
      assertThat(a).hasSize(5000).isEqualTo(new HashSet<>(pair.shared().toList()));
    }
  }
}
