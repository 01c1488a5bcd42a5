package dev.bitsieve.interop.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// DuckDB writes one table as Parquet and as CSV, and both must give the same keys.
class ParquetInputTest {
  private static final String TABLE =
      """
      SELECT (9007199254740993 + i)::BIGINT AS id, (18446744073709551615::UBIGINT - i::UBIGINT) AS big,
        (4294967295 - i)::UINTEGER AS address, (-i)::SMALLINT AS small,
        CASE WHEN i % 7 > 0 THEN 'é, "' || i % 1000 END AS name, i % 2 = 0 AS even,
        DATE '2024-02-27' + i::INT AS day, TIMESTAMP '1969-12-31 23:59:00' + to_milliseconds(250 * i) AS moment,
        TIME '10:00:00' + to_seconds(i) AS clock, (i / 8)::DECIMAL(9, 3) AS price, (i / 8)::DECIMAL(30, 3) AS sum,
        (i % 40 - 20) * pow(10, i % 30 - 9) AS real, md5(i::TEXT)::UUID AS token
      FROM range(30000) t(i)\
      """;

  @TempDir static Path folder;

  private static Path copy(String query, String name, String options) throws SQLException {
    var file = folder.resolve(name);
    try (var duck = DriverManager.getConnection("jdbc:duckdb:");
        var statement = duck.createStatement()) {
      statement.execute("COPY (%s) TO '%s' (%s)".formatted(query, file, options));
    }
    return file;
  }

  private static String rows(Lines lines) {
    var text = new StringBuilder(new String(lines.shape().headerBytes(), UTF_8));
    Lines.Sink sink =
        block ->
            IntStream.range(0, block.rows().count())
                .mapToObj(block.rows()::text)
                .forEach(text::append);
    Job.run(
        "",
        0,
        Unit.BYTES,
        job -> lines.withRows().read(job, new Resources(1, 1 << 20), () -> sink));
    return text.toString();
  }

  @BeforeAll
  static void writeText() throws SQLException {
    copy(TABLE, "t.csv", "FORMAT csv");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "zstd, PARQUET_VERSION v2"})
  void keysAndRowsAreThoseOfTheCsv(String codec) throws Exception {
    var parquet =
        Lines.of(
            copy(TABLE, "t.parquet", "FORMAT parquet, ROW_GROUP_SIZE 10000, COMPRESSION " + codec));
    var csv = Lines.of(folder.resolve("t.csv"));

    for (var column : List.of("ID", "name", "token,day")) {
      assertThat(parquet.column(column).toList()).isEqualTo(csv.column(column).toList());
      assertThat(parquet.column(column).checksum()).isEqualTo(csv.column(column).checksum());
    }
    assertThat(rows(parquet.column("id")).lines().toList())
        .isEqualTo(Files.readAllLines(folder.resolve("t.csv")));
    assertThat(Integers.of(parquet.column("address")).toArray())
        .startsWith(4_294_967_295L)
        .hasSize(30_000);
    assertThat(parquet.column("id").size().orElseThrow().lines()).isBetween(27_000L, 33_000L);
  }

  @Test
  void aPathReachesIntoGroups() throws SQLException {
    var query =
        "SELECT CASE WHEN i > 0 THEN {'id': nullif(i, 2), 'x': 'a'} END AS user, [i, NULL][:i] AS tags FROM range(4) t(i)";
    var lines = Lines.of(copy(query, "nested.parquet", "FORMAT parquet"));

    assertThat(lines.column("user.id").toList()).containsExactly("1", "3");
    assertThat(rows(lines.column("user.id")))
        .isEqualTo("user.id,user.x,tags\n,,[]\n1,a,[1]\n,a,\"[2, NULL]\"\n3,a,\"[3, NULL]\"\n");
    assertThatThrownBy(() -> lines.column("tags").toList()).hasMessageContaining("holds lists");
  }

  @Test
  void columnsOfOneNameAreToldApart() throws Exception {
    var query =
        "SELECT i AS id, 'x' || i AS \"a.b\", {'b': repeat('y', i % 900) || i} AS a FROM range(20000) t(i)";
    var lines = Lines.of(copy(query, "wide.parquet", "FORMAT parquet"));

    assertThat(rows(lines.column("id")).lines().skip(1).toList())
        .isEqualTo(
            IntStream.range(0, 20_000)
                .mapToObj(i -> i + ",x" + i + "," + "y".repeat(i % 900) + i)
                .toList());
    assertThat(lines.column(CsvColumn.numbered(2, true)).toList())
        .startsWith("x0", "x1")
        .hasSize(20_000);
    assertThat(lines.column(CsvColumn.numbered(3, true)).toList()).startsWith("0", "y1");
  }

  @Test
  void aKeyWithALineBreakIsRefused() throws Exception {
    var query =
        "SELECT 'a' || CASE WHEN i = 9000 THEN chr(10) ELSE '' END || i AS id FROM range(9999) t(i)";
    var lines = Lines.of(copy(query, "broken.parquet", "FORMAT parquet"));

    assertThatThrownBy(() -> lines.column("id").toList()).hasMessageContaining("line break");
  }

  @Test
  void mistakesAreErrorsThatSayWhatToDo() throws Exception {
    var file = copy("SELECT i AS id FROM range(9000) t(i)", "ids.parquet", "FORMAT parquet");
    assertThatThrownBy(() -> Lines.of(file).toList())
        .hasMessageContainingAll("Parquet", "column(name)", "'id'");
    assertThatThrownBy(() -> Lines.of(file).column("key").toList())
        .hasMessageContainingAll("no column key", "'id'");
    byte[] bytes = Files.readAllBytes(file);
    assertThatThrownBy(
            () -> Lines.of(new ByteArrayInputStream(bytes), "pipe").column("id").toList())
        .hasMessageContaining("Save it");
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    assertThatThrownBy(() -> Lines.of(file).column("id").toList())
        .hasMessageContaining("Get a whole copy");
    assertThat(
            Lines.of(copy("SELECT 1 AS id LIMIT 0", "none.parquet", "FORMAT parquet"))
                .column("id")
                .toList())
        .isEmpty();
  }
}
