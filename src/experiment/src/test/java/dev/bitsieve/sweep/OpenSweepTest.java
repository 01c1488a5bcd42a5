package dev.bitsieve.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.hash.Funnels;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Resources;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.tablesaw.api.Table;

/// Sweeps of users' own hashes, filters and keys.
class OpenSweepTest {
  private static long good(byte[] key, int i) {
    return Hashing.komihash5_0(i).hashBytesToLong(key);
  }

  private static Lines lines(int from, int to, IntFunction<String> line) {
    return Lines.of(IntStream.range(from, to).mapToObj(line).toList());
  }

  @Test
  void aKnownBadHashIsCaughtAndAGoodOneIsNot() {
    var result =
        Sweep.bloom()
            .filter()
            .keys(lines(0, 20_000, i -> "user" + 2 * i))
            .absent(lines(0, 50_000, i -> "user" + (2 * i + 1)))
            .k(4)
            .m(1 << 17)
            .hash("good", OpenSweepTest::good)
            .hash("shifted", (key, i) -> Arrays.hashCode(key) + i)
            .hash(
                "sum",
                (key, i) -> IntStream.range(0, key.length).map(at -> key[at]).sum() * (i + 1L))
            .run();
    assertThat(result.table().stringColumn("verdict").asList())
        .containsExactly("agrees", "above theory", "above theory");
    assertThat(result.best().stringColumn("filter").asList()).containsExactly("good");
  }

  @Test
  void guavasOwnClassIsAnEntrant() {
    Entrant guava =
        trial -> {
          var filter =
              com.google.common.hash.BloomFilter.create(
                  Funnels.byteArrayFunnel(), trial.n(), trial.rate());
          trial.keys().forEach(filter::put);
          return new Entrant.Built(filter::mightContain, 23_968);
        };
    var row = Sweep.bloom().filter().entrant("guava", guava).n(20_000).p(0.01).run().table().row(0);
    assertThat(row.getString("verdict")).isEqualTo("agrees");
    assertThat(row.getLong("bytes")).isEqualTo(23_968);
    assertThatThrownBy(
            () -> Sweep.bloom().n(10).entrant("never", _ -> new Entrant.Built(_ -> false, 1)).run())
        .hasMessageContaining("denies 10");
    assertThatThrownBy(() -> Sweep.bloom().entrant("=cmd()", guava))
        .hasMessageContaining("starts with a letter");
  }

  @Test
  void exactlyThePresentKeysAreLeftOutOfTheProbes() {
    var result =
        Sweep.bloom()
            .filter()
            .keys(lines(0, 1000, i -> "00" + i % 500), KeyKind.INTEGER)
            .absent(lines(0, 3000, i -> "+" + i % 700))
            .entrant(
                "exact",
                trial -> {
                  var held = new HashSet<ByteBuffer>();
                  trial.keys().forEach(key -> held.add(ByteBuffer.wrap(key)));
                  return new Entrant.Built(key -> held.contains(ByteBuffer.wrap(key)), 1);
                })
            .run();
    var row = result.table().row(0);
    assertThat(List.of(row.getLong("n"), row.getLong("probes"), row.getLong("false_positives")))
        .containsExactly(500L, 200L, 0L);
    assertThat(result.toString()).contains("3,000 read; 200 different and absent", "untested");
  }

  /// With 300 intervals, coverage has a standard deviation of 1.3%.
  @Test
  void intervalsHoldForAShortListThatRepeats() {
    int seeded = 0;
    int unseeded = 0;
    for (int round = 0; round < 150; round++) {
      var prefix = round + ":";
      var table =
          Sweep.bloom()
              .keys(lines(0, 500, i -> prefix + i))
              .absent(lines(0, 5000, i -> prefix + "x" + i % 1000))
              .bitsPerKey(4, 5)
              .k(3)
              .hash("good", OpenSweepTest::good)
              .probes(16_000)
              .seed(round)
              .run()
              .table();
      for (var row : table) {
        boolean covers =
            row.getDouble("low") <= row.getDouble("theory")
                && row.getDouble("theory") <= row.getDouble("high");
        boolean ours = row.getString("filter").equals("classic");
        assertThat(ours ? row.getInt("trials") >= 16 : row.getLong("probes") == 1000).isTrue();
        seeded += covers && ours ? 1 : 0;
        unseeded += covers && !ours ? 1 : 0;
      }
    }
    assertThat(List.of(seeded, unseeded)).allMatch(covered -> covered >= 273 && covered < 300);
  }

  @ParameterizedTest
  @CsvSource({"TEXT, key %d", "INTEGER, 1844674407370%07d", "UUID, 00000000-0000-4000-8000-%012d"})
  void moreKeysThanFitInMemoryAreReadAgainInAnyNumber(KeyKind kind, String pattern) {
    var counts = new TreeSet<Integer>();
    Entrant counter =
        trial -> {
          var different = new HashSet<ByteBuffer>();
          trial.keys().forEach(key -> different.add(ByteBuffer.wrap(key)));
          counts.add(different.size());
          return new Entrant.Built(_ -> true, 1);
        };
    IntFunction<Table> table =
        threads ->
            Sweep.bloom()
                .keys(lines(0, 90_000, i -> String.format(Locale.ROOT, pattern, i % 60_000)), kind)
                .filter("classic,ribbon")
                .entrant("counter", counter)
                .n(100, 41_234, 60_000)
                .trials(1)
                .probes(50_000)
                .resources(new Resources(threads, 12_000_000))
                .run()
                .table()
                .removeColumns("build_ns", "lookup_ns");
    var one = table.apply(1);
    assertThat(counts).containsExactly(100, 41_234, 60_000);
    assertThat(one.stringColumn("verdict").asList().subList(0, 6)).containsOnly("agrees");
    assertThat(table.apply(3).printAll()).isEqualTo(one.printAll());
  }
}
