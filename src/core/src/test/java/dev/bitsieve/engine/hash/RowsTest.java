package dev.bitsieve.engine.hash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.PlainSets;
import dev.bitsieve.sets.SetJob;
import dev.bitsieve.shard.LineSets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Rows, order and spelling, against plain lists.
class RowsTest {
  private static final String HEADER = "n,Key,note\r\n";

  @TempDir Path folder;

  private record Row(String key, String text) {}

  private static List<Row> rows(
      Random random, int count, int range, UnaryOperator<String> spelling) {
    return IntStream.range(0, count)
        .mapToObj(n -> {
          int kind = random.nextInt(20);
          var key =
              kind == 0 ? "" : spelling.apply("" + (kind < 5 ? 1 : 1 + random.nextInt(range)));
          var note = random.nextInt(9) == 0 ? "\"two\nlines, \"\"quoted\"\"\"" : "plain";
          return new Row(key, n + "," + key + "," + note + (n % 3 == 0 ? "\r\n" : "\n"));
        })
        .toList();
  }

  private static Lines pipe(String text) {
    return Lines.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "pipe");
  }

  private static String text(List<Row> rows) {
    return rows.stream().map(Row::text).collect(Collectors.joining("", HEADER, ""));
  }

  private static String output(SetJob<?, ?, ?> job) {
    var out = new ByteArrayOutputStream();
    job.writeTo(out);
    return out.toString(UTF_8);
  }

  private static PlainSets<String> plain(List<List<Row>> tables) {
    return new PlainSets<>(
        tables.stream()
            .map(rows -> rows.stream().map(RowsTest::folded).filter(key -> !key.isEmpty()).toList())
            .toList());
  }

  private static String folded(Row row) {
    return row.key.toLowerCase(Locale.ROOT);
  }

  private static String expectedRows(Operation operation, List<List<Row>> tables) {
    var rule = plain(tables).rule(operation);
    var seen = new HashSet<String>();
    boolean firstOnly = operation == Operation.DISTINCT || operation == Operation.UNION;
    boolean ofFirst = operation == Operation.INTERSECT || operation == Operation.SUBTRACT;
    return text(
        tables.stream()
            .limit(ofFirst ? 1 : tables.size())
            .flatMap(List::stream)
            .filter(row ->
                row.key.isEmpty()
                    ? firstOnly || operation == Operation.SUBTRACT
                    : firstOnly ? seen.add(folded(row)) : rule.test(folded(row)))
            .toList());
  }

  private static String expectedKeys(Operation operation, List<List<Row>> tables) {
    var plain = plain(tables);
    var spelling = new HashMap<String, String>();
    tables.forEach(rows -> rows.forEach(row -> spelling.putIfAbsent(folded(row), row.key)));
    return plain.result(operation).stream()
        .map(key ->
            (operation == Operation.COUNTS ? plain.times(key) + "\t" : "")
                + spelling.get(key)
                + "\n")
        .collect(Collectors.joining());
  }

  @Property(seed = "1", tries = 20)
  void rowsAndOrderedKeysAgreeWithPlainLists(@ForAll long seed) {
    var random = new Random(seed);
    boolean ignoresCase = random.nextBoolean();
    UnaryOperator<String> spelling =
        id -> (ignoresCase && random.nextBoolean() ? "KEY-" : "key-") + id;
    int range = 1 + random.nextInt(9000);
    var tables =
        Stream.generate(() ->
                rows(random, random.nextInt(9000) >> (3 * random.nextInt(2)), range, spelling))
            .limit(1 + random.nextInt(4))
            .toList();
    var resources = new Resources(1 + random.nextInt(4), 120_000L << random.nextInt(7));
    long scratch = random.nextBoolean() ? Long.MAX_VALUE : 400_000;
    var inputs =
        new ArrayList<>(tables.stream().map(rows -> pipe(text(rows)).column("key")).toList());
    inputs.set(0, ignoresCase ? inputs.getFirst().ignoringCase() : inputs.getFirst());
    for (var operation : Operation.values()) {
      var job = LineSets.of(operation, inputs).resources(resources).scratchLimit(scratch);
      if (operation != Operation.OVERLAP) {
        assertThat(output(job.ordered()))
            .as(operation + " ordered")
            .isEqualTo(expectedKeys(operation, tables));
      }
      if (operation != Operation.OVERLAP && operation != Operation.COUNTS) {
        assertThat(output(job.rows()))
            .as(operation + " rows")
            .isEqualTo(expectedRows(operation, tables));
      }
    }
  }

  /// The pipe is too long to look ahead over, and its marks outgrow their memory.
  @Test
  void aLongPipeIsReadTwiceAndItsMarksAreSpilled() {
    var random = new Random(1);
    var tables =
        List.of(rows(random, 300_000, 200_000, id -> id), rows(random, 50_000, 200_000, id -> id));
    for (var operation : List.of(Operation.SUBTRACT, Operation.DISTINCT)) {
      var inputs = tables.stream().map(rows -> pipe(text(rows)).column("key")).toList();
      var out = new ByteArrayOutputStream();
      var report =
          LineSets.of(operation, inputs).memory("300K").scratch(folder).rows().writeTo(out);
      assertThat(out.toString(UTF_8).equals(expectedRows(operation, tables))).isTrue();
      assertThat(report.levels()).isPositive();
      assertThat(report.bytesSpilled()).isGreaterThan(text(tables.getFirst()).length());
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFewRowsScreenALargeInputAndSeveralPassesGiveOneOrder() {
    var random = new Random(2);
    var few = rows(random, 300, 40_000, id -> "key-" + id);
    var many = rows(random, 40_000, 40_000, id -> "key-" + id);
    var out = new ByteArrayOutputStream();
    var screened =
        LineSets.subtract(pipe(text(few)).column("key"), pipe(text(many)).column("key"))
            .memory("300K")
            .rows()
            .writeTo(out);
    assertThat(out.toString(UTF_8)).isEqualTo(expectedRows(Operation.SUBTRACT, List.of(few, many)));
    assertThat(screened.phases()).containsKey("screen");
    assertThat(screened.phases()).doesNotContainKey("copy");
    assertThat(screened.bytesSpilled()).isZero();

    out.reset();
    var passes =
        LineSets.repeated(pipe(text(many)).column("key"))
            .memory("300K")
            .scratchLimit("150K")
            .rows()
            .writeTo(out);
    assertThat(out.toString(UTF_8)).isEqualTo(expectedRows(Operation.REPEATED, List.of(many)));
    assertThat(passes.passes()).isGreaterThan(1);
    assertThat(passes.phases()).containsKey("copy");
  }

  @Test
  void aTableWithNoColumnIsComparedByWholeRecordsAndKeepsItsOrder() throws IOException {
    var records = "id,note\n9,\"a\nb\"\n3,c\n9,\"a\nb\"\n9,\"a\nc\"\n3,c";
    var table = Lines.of(Files.writeString(folder.resolve("a.csv"), records));
    LineSets.distinct(table).writeTo(folder.resolve("b.csv"));
    assertThat(folder.resolve("b.csv")).hasContent("id,note\n9,\"a\nb\"\n3,c\n9,\"a\nc\"\n");
    assertThat(output(LineSets.repeated(table.withHeader())))
        .isEqualTo("id,note\n9,\"a\nb\"\n3,c\n");
    assertThat(LineSets.counts(table).top(2).toList()).containsExactly("3,c", "9,\"a\nb\"");
    assertThat(output(LineSets.subtract(table, LineSets.once(table).result())))
        .isEqualTo("9,\"a\nb\"\n3,c\n");
    assertThatThrownBy(() -> LineSets.distinct(table).writeTo(folder.resolve("b.tsv")))
        .hasMessageContaining("promises");
  }

  @Test
  void aResultIsReadAsItsInputWas() {
    var orders =
        pipe("tenant,email,sum\nx,Ann@a.example,1\ny,bob@b.example,2\nx,ann@A.example,3\n")
            .column("tenant", "email")
            .ignoringCase();
    var missing =
        LineSets.subtract(orders, pipe("mail;tenant\nBOB@b.example;Y\n").column("tenant", "mail"));
    assertThat(missing.rows().result().column("sum").toList()).containsExactly("1", "3");
    assertThat(LineSets.intersect(missing.result(), Lines.of(List.of("X\tANN@a.example"))).toList())
        .containsExactly("x\tAnn@a.example");
    missing.writeTo(folder.resolve("keys.csv"));
    assertThat(folder.resolve("keys.csv")).hasContent("tenant,email\nx,Ann@a.example\n");
  }

  @Test
  void rowsOfIntegersMatchByValueAndWithinRanges() {
    var visits =
        Integers.of(pipe("ip,page\n10.0.0.7,a\n192.0.2.1,b\n,c\n167772167,d\n9,e").column("ip"));
    var blocked = Integers.of(Lines.of(List.of("10.0.0.0/8")));
    assertThat(output(IntegerSets.intersect(visits, blocked).rows()))
        .isEqualTo("ip,page\n10.0.0.7,a\n167772167,d\n");
    assertThat(output(IntegerSets.subtract(visits, blocked, Integers.of(9)).rows()))
        .isEqualTo("ip,page\n192.0.2.1,b\n,c\n");
    assertThat(output(IntegerSets.once(visits).rows())).isEqualTo("ip,page\n192.0.2.1,b\n9,e\n");
    assertThat(output(IntegerSets.distinct(visits).ordered().format(IntegerFormat.IPV4)))
        .isEqualTo("10.0.0.7\n192.0.2.1\n0.0.0.9\n");
    assertThat(
            IntegerSets.subtract(Integers.of(IntStream.of(8, 3, 8, 9, 1)), visits)
                .ordered()
                .result()
                .toArray())
        .containsExactly(8, 3, 1);
    assertThatThrownBy(() -> IntegerSets.intersect(blocked, visits).rows().run())
        .hasMessageContaining("line 1: it holds more than one value");
  }
}
