package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Damaged input gives an answer that does not depend on where blocks are cut, or a clear error.
/// [#fuzzerTestOneInput] is also a target for Jazzer.
public class InputFuzzTest {
  private static final List<UnaryOperator<Lines>> WAYS =
      List.of(
          lines -> lines,
          lines -> lines.column("id"),
          lines -> lines.column("id,n").trimmed().ignoringCase(),
          lines -> lines.column(CsvColumn.numbered(1, true)).quoted(),
          lines -> lines.column(CsvColumn.numbered(2, false)).ragged(),
          lines -> lines.column("id").raw(),
          lines -> lines.withHeader(),
          lines -> lines.field(2),
          lines -> Integers.of(lines).skippingIpv6().asLines(),
          lines -> Integers.of(lines, ';').asLines(),
          lines -> Integers.of(lines.column("id")).asLines());

  private static final List<String> SEEDS =
      List.of(
          "Title,\n# note\nid,n\n1,\"a\n\"\"b\"\r\n,\n2,É\n\uFEFFid,n\n3,c,\n",
          "id; n\n\"1\"; \"a;b\"\n2; c\n",
          "id\tn\n1\t\"a\"\n2\tb\"\n",
          "id\n1.0 # one\n; two\n10.0.0.0/8 ; x\nName:1.2.3.4-1.2.3.9\n::1\n5-9\n\"4294967295\"\n",
          "{\"id\":1,\"n\":\"\\u00e9\"}\n\n{\"n\":null,\"x\":[{\"id\":2}],\"ID\":\"b\"}\n");

  /// The first byte picks the way to read the rest.
  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length == 0) {
      return;
    }
    byte[] bytes = Arrays.copyOfRange(data, 1, data.length);
    var way = WAYS.get(Math.floorMod(data[0], WAYS.size()));
    var whole = attempt(() -> Inputs.keys(way.apply(Inputs.named("in", bytes)), 1 << 24));
    var inPieces =
        attempt(() -> Inputs.keys(way.apply(Inputs.named("in", bytes)).withRows(), 32_000));
    inPieces.ifPresent(keys -> assertThat(whole).contains(keys));
    attempt(() ->
        Integers.of(Inputs.named("in", bytes)).read("", new Resources(1, 32_000), Ignoring::new));
    agreesWithTheCsvLibrary(bytes);
  }

  private static void agreesWithTheCsvLibrary(byte[] bytes) {
    var text = new String(bytes, UTF_8);
    var table =
        Inputs.text("id,n\n" + text)
            .separatedBy(',')
            .ragged()
            .column(CsvColumn.numbered(2, false))
            .skip(0);
    // The library knows no comments or marks, and takes an LF after a quoted CR for part of a CRLF.
    if (!text.matches("(?s).*[\r\uFEFF#;].*")) {
      attempt(() -> Inputs.keys(table, 32_000))
          .ifPresent(keys -> {
            var rows =
                CsvReader.builder()
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .ofCsvRecord("id,n\n" + text)
                    .stream();
            var cells =
                rows.map(CsvRecord::getFields)
                    .filter(row ->
                        row.size() > 1
                            && !row.stream()
                                .allMatch(
                                    cell -> new String(cell.getBytes(UTF_8), ISO_8859_1).isBlank()))
                    .map(row -> row.get(1));
            assertThat(keys).isEqualTo(cells.filter(cell -> !cell.isEmpty()).toList());
          });
    }
  }

  private static <T> Optional<T> attempt(Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (BitsieveException e) {
      assertThat(e.getMessage()).contains("in");
      return Optional.empty();
    }
  }

  private static final class Ignoring implements Integers.Sink {
    @Override
    public void values(int[] values, int count) {}

    @Override
    public void range(long from, long to) {
      assertThat(to).isBetween(from + 1, Integers.RANGE);
    }
  }

  private static List<byte[]> seeds() throws IOException {
    var seeds =
        new ArrayList<>(SEEDS.stream().map(seed -> seed.repeat(2).getBytes(UTF_8)).toList());
    var packed =
        new ArrayList<>(
            List.of(
                Inputs.zip(Map.of("a", seeds.getFirst())),
                Inputs.tar(Map.of("a", seeds.getFirst()))));
    for (var kind : Inputs.COMPRESSIONS) {
      packed.add(Inputs.compress(kind, seeds.getFirst()));
    }
    return Stream.of(seeds, seeds, seeds, seeds, seeds, packed).flatMap(List::stream).toList();
  }

  @Test
  void damagedInputsAreReadOrRefused() throws IOException {
    var random = new Random(5);
    var seeds = seeds();
    for (int i = 0; i < 800; i++) {
      byte[] data = Inputs.join(new byte[] {(byte) i}, seeds.get(random.nextInt(seeds.size())));
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        data[random.nextInt(data.length)] =
            random.nextBoolean() ? data[random.nextInt(data.length)] : (byte) random.nextInt();
      }
      fuzzerTestOneInput(
          random.nextInt(4) == 0 ? Arrays.copyOf(data, random.nextInt(data.length)) : data);
    }
  }
}
