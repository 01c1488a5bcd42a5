package dev.bitsieve.input.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Inputs;
import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RandomTablesTest {
  private static final int TABLES = Integer.getInteger("tables", 600);

  /// Blocks of 64 to 600 bytes.
  private static long anyMemory(Random random) {
    return random.nextInt(32_000, 300_000);
  }

  @Test
  void anOrdinaryTableNeedsNoOption() throws IOException {
    var random = new Random(11);
    for (int i = 0; i < TABLES; i++) {
      var table = new RandomTable(random, false);
      var file = Inputs.named("in", table.save());
      var lines = (table.needsQuoted ? file.quoted() : file).column(table.header.get(table.place));
      var description = String.join("", table.parts);

      assertThatCode(lines::toList).as(description).doesNotThrowAnyException();
      assertThat(Inputs.keys(lines, anyMemory(random))).as(description).isEqualTo(table.keys);
      assertThat(Inputs.rows(lines.withRows(), anyMemory(random)))
          .as(description)
          .isEqualTo(table.rows);
      assertThat(Inputs.rows(lines.rowsOnly(), anyMemory(random)))
          .as(description)
          .isEqualTo(table.rows);
      var summary = Inputs.summary(lines);
      assertThat(summary.count() + summary.skipped().values().stream().mapToLong(n -> n).sum())
          .as("every record is accounted for: %s of %s", summary, description)
          .isEqualTo(table.records);
    }
  }

  @Test
  void anyTableGivesItsKeysOrAnError() throws IOException {
    var random = new Random(12);
    int read = 0;
    for (int i = 0; i < 5 * TABLES; i++) {
      var table = new RandomTable(random, i % 4 > 0);
      var file = Inputs.named("in", table.save());
      // Nothing but a name can tell a header from a title that is just as wide.
      var column =
          table.titleLooksLikeHeader || random.nextBoolean()
              ? CsvColumn.named(table.header.get(table.place))
              : CsvColumn.numbered(table.place + 1, true);
      var lines = (random.nextBoolean() ? file.quoted() : file).column(column);
      List<String> keys;
      try {
        keys = Inputs.keys(lines, anyMemory(random));
      } catch (BitsieveException _) {
        continue;
      }
      assertThat(keys).as("%s of %s", column, String.join("", table.parts)).isEqualTo(table.keys);
      read++;
    }
    assertThat(read).as("refusing everything would be too easy").isGreaterThan(5 * TABLES / 2);
  }

  @Property(seed = "13", tries = 300)
  void wholeRecordsAreThoseOfTheCsvLibrary(@ForAll long seed) {
    var random = new Random(seed);
    var records = new ArrayList<String>();
    for (int i = 0; i < 30; i++) {
      var cell =
          random
              .ints(random.nextInt(8), 0, 5)
              .mapToObj(at -> "a,\"\n;".substring(at, at + 1))
              .collect(Collectors.joining());
      var text = new StringWriter();
      try (var csv = CsvWriter.builder().build(text)) {
        csv.writeRecord(String.valueOf(i), cell);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      records.add(text.toString());
    }
    var lines = Inputs.named("in.csv", String.join("", records));

    assertThat(Inputs.rows(lines.withRows(), anyMemory(random))).isEqualTo(records);
    assertThat(Inputs.keys(lines, anyMemory(random)))
        .isEqualTo(
            records.stream().map(record -> record.substring(0, record.length() - 2)).toList());
  }
}
