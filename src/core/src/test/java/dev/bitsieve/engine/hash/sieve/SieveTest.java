package dev.bitsieve.engine.hash.sieve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.engine.Tally;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.shard.LineSets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SieveTest {
  private static final LineHasher HASHER = LineHasher.ofRound(1);

  private static Optional<List<Lines>> sift(
      Mesh mesh, int threads, ScratchSpace scratch, List<Lines> inputs) {
    var resources = new Resources(threads, 1_000_000);
    return Job.call(
        "Sifting",
        0,
        Progress.Unit.BYTES,
        job -> new Sieve(mesh, HASHER, resources, scratch, new Tally(), job).sift(inputs));
  }

  private static ScratchSpace scratch(long limit) {
    return new ScratchSpace(Scratch.defaultParent(), limit);
  }

  private static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  @Property(seed = "1", tries = 30)
  void itKeepsExactlyTheLinesWhoseFingerprintEveryInputHas(@ForAll long seed) {
    var random = new Random(seed);
    var mesh =
        new Mesh(
            3 + random.nextInt(4),
            15 + random.nextInt(12),
            64 << random.nextInt(4),
            1 + random.nextInt(3));
    var inputs =
        Stream.generate(() ->
                random
                    .ints(5000 + random.nextInt(15_000), 0, 60_000)
                    .mapToObj(id -> id % 7 == 0 ? "hot" : id + "x".repeat(id % 30))
                    .toList())
            .limit(2 + random.nextInt(3))
            .toList();
    var common = new HashSet<>(inputs.getFirst().stream().map(line -> print(mesh, line)).toList());
    inputs.forEach(
        input -> common.retainAll(new HashSet<>(input.stream().map(l -> print(mesh, l)).toList())));
    try (var scratch = scratch(Long.MAX_VALUE)) {
      var lines = inputs.stream().map(Lines::of).toList();
      var sifted = sift(mesh, 1 + random.nextInt(5), scratch, lines);
      // It gives up if the hot line falls in the lane that it judges by.
      if (print(mesh, "hot") >>> mesh.printBits() != 0) {
        assertThat(sifted).isPresent();
      }
      for (int i = 0; sifted.isPresent() && i < inputs.size(); i++) {
        var kept = inputs.get(i).stream().filter(l -> common.contains(print(mesh, l))).toList();
        assertThat(sifted.get().get(i).toList()).isEqualTo(kept);
        assertThat(sifted.get().get(i).size().orElseThrow().lines()).isEqualTo(kept.size());
      }
    }
  }

  private static long print(Mesh mesh, String line) {
    byte[] padded = (line + " ".repeat(16)).getBytes(UTF_8);
    return HASHER.hash(padded, 0, line.length()) >>> (64 - mesh.laneBits() - mesh.printBits());
  }

  @ParameterizedTest
  @CsvSource({"0, 1000000", "15000, 50000"})
  void itGivesUpAndFreesItsScratchIfAllIsSharedOrScratchRunsOut(int shift, long limit) {
    var inputs = List.of(Lines.of(numbers(0, 20_000)), Lines.of(numbers(shift, shift + 20_000)));
    try (var scratch = scratch(limit)) {
      assertThat(sift(new Mesh(3, 20, 640, 1), 2, scratch, inputs)).isEmpty();
      assertThat(scratch.bytesWritten()).isPositive();
      assertThat(scratch.available(0)).isEqualTo(limit);
    }
  }

  /// Marks go by place, so even the same lines in another order would get the wrong ones.
  @Test
  void anInputThatChangesOnlyInOrderOrGrowsIsAnError() {
    var first = numbers(1000, 9000);
    var current = new AtomicReference<>(first);
    var changing =
        Lines.ofOwn(
            "changing",
            40_000,
            () -> new ByteArrayInputStream(String.join("\n", current.get()).getBytes(UTF_8)));
    try (var scratch = scratch(Long.MAX_VALUE)) {
      var inputs = List.of(changing, Lines.of(numbers(8000, 16_000)));
      var sifted = sift(new Mesh(2, 20, 64, 1), 2, scratch, inputs).orElseThrow().getFirst();
      assertThat(sifted.toList()).containsAll(numbers(8000, 9000));
      for (var later : List.of(first.reversed(), numbers(1000, 30_000))) {
        current.set(later);
        assertThatThrownBy(sifted::toList).hasMessageContainingAll("changing", "changed");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 1G, 1, true",
    "0.1, 4M, 1, true",
    "0.1, 1500K, 2, true",
    "0.6, 4M, 2, true",
    "1, 4M, 4, false"
  })
  void anIntersectionWithNoRoomForAFilterIsSifted(
      double shared, String scratch, int leastPasses, boolean drops) {
    var pair = LinePair.of(700_000, shared, 7);
    var sets = LineSets.intersect(pair.a(), pair.b()).memory("600K").scratchLimit(scratch);
    assertThat(sets.plan().fingerprintBits()).isPositive();
    var report = sets.run();
    assertThat(report.count()).isEqualTo(pair.distinctShared());
    assertThat(report.checksum()).isEqualTo(pair.shared().checksum());
    assertThat(report.linesRead()).isEqualTo(1_400_000);
    assertThat(report.passes()).isBetween(leastPasses, 2 * leastPasses - 1);
    assertThat((double) report.flow().screenedOut())
        .isGreaterThanOrEqualTo(drops ? 0.7 * (1 - shared) * 1_400_000 : 0);
  }

  @Test
  void columnsOfFoldersAreSiftedLikeLines(@TempDir Path folder) throws IOException {
    var inputs = new ArrayList<Lines>();
    for (int side = 0; side < 3; side++) {
      var parts = Files.createDirectory(folder.resolve("side" + side));
      for (int part = 0; part < 3; part++) {
        int from = 60_000 * side + 50_000 * part;
        var rows = numbers(from, from + 50_000).stream().map(id -> "x,id " + id + "\n,");
        Files.write(parts.resolve(part + ".csv"), Stream.concat(Stream.of("a,id"), rows).toList());
      }
      inputs.add(Lines.of(parts).column("id"));
    }
    var sets = LineSets.of(Operation.INTERSECT, inputs).memory("1M").scratchLimit("1500K");
    assertThat(sets.plan().fingerprintBits()).isPositive();
    var report = sets.run();
    var shared = numbers(120_000, 150_000).stream().map(id -> "id " + id).toList();
    assertThat(report.checksum()).isEqualTo(Lines.of(shared).checksum());
    assertThat(report.passes()).isEqualTo(1);
  }

  @Test
  void aMeshIsAsFineAsScratchAllowsAndTakesRoundsIfThatIsShort() {
    assertThat(forTenBillion(1000, 1).orElseThrow().printBits()).isEqualTo(25);
    var tight = forTenBillion(60, 2).orElseThrow();
    assertThat(tight.printBytes(20_000_000_000L)).isEqualTo(57_500_000_000L);
    assertThat(tight.bytesToRecord(2)).isLessThan(600_000_000);
    assertThat(forTenBillion(50, 1)).isEmpty();
    assertThat(forTenBillion(50, 2).orElseThrow().rounds()).isEqualTo(2);
  }

  private static Optional<Mesh> forTenBillion(long scratchGigabytes, int mostRounds) {
    var room = new Mesh.Room(600_000_000, 2, 1 << 15, scratchGigabytes * 1_000_000_000);
    return Mesh.of(List.of(10_000_000_000L, 10_000_000_000L), room, mostRounds);
  }
}
