package dev.bitsieve.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.shard.LineSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.ColumnType;

class ResultsTest {
  private static final Lines ORDERS =
      Lines.of(
          List.of(
              "id,zip,price,long,note",
              "9007199254740993,007,1.50,12345678901234567890,NA",
              "2,123,,1,\"a, b\"",
              "2,123,3,2,c"));

  @Test
  void keysAndCountsStayAsTheyAre() {
    var counts = Results.table(LineSets.counts(ORDERS.column("zip", "id")).top(5));
    assertThat(counts.columnNames()).containsExactly("count", "zip", "id");
    assertThat(counts.longColumn("count").asList()).containsExactly(2L, 1L);
    assertThat(counts.stringColumn("zip").asList()).containsExactly("123", "007");
    assertThat(
            Results.table(LineSets.once(ORDERS.column("note")).ordered())
                .stringColumn("note")
                .asList())
        .containsExactly("NA", "a, b", "c");
  }

  @Test
  void rowsHoldNumbersOnlyWhereNothingIsLost() {
    var rows = Results.table(LineSets.distinct(ORDERS.column("id")).rows());
    assertThat(rows.types())
        .containsExactly(
            ColumnType.LONG,
            ColumnType.STRING,
            ColumnType.DOUBLE,
            ColumnType.STRING,
            ColumnType.STRING);
    assertThat(rows.longColumn("id").asList()).containsExactly(9_007_199_254_740_993L, 2L);
    assertThat(rows.doubleColumn("price").countMissing()).isOne();
    assertThat(rows.stringColumn("note").asList()).containsExactly("NA", "a, b");
  }

  @Test
  void rowsAreCutAsTheirKeysWere() {
    var spaced = Lines.of(List.of("id, name, age", "1, \"Núñez, J\", 40", "2, Oak , 7"));
    var rows = Results.table(LineSets.distinct(spaced.column("id")).rows());
    assertThat(rows.columnNames()).containsExactly("id", "name", "age");
    assertThat(rows.stringColumn("name").asList()).containsExactly("Núñez, J", "Oak");
    assertThat(rows.longColumn("age").asList()).containsExactly(40L, 7L);

    var raw = Lines.of(List.of("id,size", "1,\"7\" wide")).raw().column("id");
    assertThat(Results.table(LineSets.distinct(raw).rows()).stringColumn("size").asList())
        .containsExactly("\"7\" wide");
  }

  @Test
  void aWholeRecordThatHasNoClearCellsIsRefused(@TempDir Path folder) throws IOException {
    var file = Files.writeString(folder.resolve("sizes.csv"), "1,\"7\" wide\n");
    assertThatThrownBy(() -> Results.table(LineSets.distinct(Lines.of(file)).rows()))
        .hasMessageContainingAll("closing quote", "raw()");
  }

  @Test
  void integersAndOverlapsAreTablesToo() {
    var a = Integers.of(4_000_000_000L, 5);
    assertThat(Results.table(IntegerSets.distinct(a).run()).longColumn("value").asList())
        .containsExactly(5L, 4_000_000_000L);
    assertThat(
            Results.table(IntegerSets.overlap(a, Integers.of(5))).stringColumn("inputs").asList())
        .containsExactly("A", "A+B");
  }

  @Test
  void aTableTooBigForTheHeapIsRefused() {
    var job = IntegerSets.distinct(Integers.of(Lines.of(List.of("0.0.0.0/2"))));
    assertThatThrownBy(() -> Results.table(job))
        .hasMessageContainingAll("1,073,741,824 rows", "writeTo", "-Xmx");
  }
}
