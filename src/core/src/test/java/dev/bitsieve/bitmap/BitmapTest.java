package dev.bitsieve.bitmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BitmapTest {
  private static final long ALL = 1L << 32;

  private record Pair(Bitmap bitmap, TreeSet<Long> set) {}

  /// Applies random changes to a bitmap and a set alike.
  private static Pair random(Random random, int size) {
    var bitmap = Bitmap.ofSize(size);
    var set = new TreeSet<Long>();
    for (int step = random.nextInt(40); step > 0; step--) {
      long from = random.nextInt(size);
      int change = random.nextInt(6);
      long to = change < 3 ? from + 1 : random.nextLong(from, Math.min(size, from + 300) + 1);
      List.<Runnable>of(
              () -> bitmap.add(from),
              () -> bitmap.remove(from),
              () -> bitmap.flip(from),
              () -> bitmap.addRange(from, to),
              () -> bitmap.removeRange(from, to),
              () -> bitmap.flipRange(from, to))
          .get(change)
          .run();
      for (long value = from; value < to; value++) {
        if (change % 3 == 0 || (!set.remove(value) && change % 3 == 2)) {
          set.add(value);
        }
      }
      assertThat(bitmap.rank(from)).isEqualTo(set.headSet(from, true).size());
    }
    return new Pair(bitmap, set);
  }

  private static OptionalLong optional(Long value) {
    return value == null ? OptionalLong.empty() : OptionalLong.of(value);
  }

  @Property(seed = "1", tries = 150)
  void queriesAgreeWithATreeSet(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 9000) int size) {
    var random = new Random(seed);
    var pair = random(random, size);
    var bitmap = pair.bitmap;
    var set = pair.set;
    var clear =
        LongStream.range(0, size)
            .boxed()
            .filter(value -> !set.contains(value))
            .collect(Collectors.toCollection(TreeSet::new));
    assertThat(bitmap.stream().parallel().boxed().toList()).isEqualTo(List.copyOf(set));
    assertThat(LongStream.range(0, bitmap.count()).mapToObj(bitmap::select).toList())
        .isEqualTo(List.copyOf(set));
    assertThat(bitmap.min()).isEqualTo(optional(set.ceiling(0L)));
    assertThat(bitmap.max()).isEqualTo(optional(set.floor(ALL)));
    assertThat(bitmap.countMatches(Integers.of(LongStream.range(0, size)))).isEqualTo(set.size());
    for (int i = 0; i < 30; i++) {
      long at = random.nextInt(size);
      long to = random.nextLong(at, size + 1L);
      assertThat(bitmap.containsEach(at)).containsExactly(set.contains(at));
      assertThat(
              List.of(
                  bitmap.nextSet(at),
                  bitmap.previousSet(at),
                  bitmap.nextClear(at),
                  bitmap.previousClear(at)))
          .containsExactly(
              optional(set.ceiling(at)),
              optional(set.floor(at)),
              optional(clear.ceiling(at)),
              optional(clear.floor(at)));
      assertThat(bitmap.count(at, to)).isEqualTo(set.subSet(at, to).size());
      assertThat(bitmap.containsRange(at, to)).isEqualTo(clear.subSet(at, to).isEmpty());
      long run = 1L + random.nextInt(i < 15 ? 64 : 900);
      assertThat(bitmap.firstClearRun(run))
          .isEqualTo(
              LongStream.rangeClosed(0, size - run)
                  .filter(
                      start -> Objects.requireNonNullElse(set.ceiling(start), ALL) >= start + run)
                  .findFirst());
    }
  }

  @Property(seed = "2", tries = 100)
  void setOperationsAgreeWithATreeSet(@ForAll long seed) {
    var random = new Random(seed);
    var a = random(random, 700);
    var b = random(random, 1 + random.nextInt(700));
    check(a, b, (x, y) -> x && y, Bitmap::and, Bitmap::andInPlace, a.bitmap.andCount(b.bitmap));
    check(a, b, (x, y) -> x || y, Bitmap::or, Bitmap::orInPlace, a.bitmap.orCount(b.bitmap));
    check(a, b, (x, y) -> x ^ y, Bitmap::xor, Bitmap::xorInPlace, a.bitmap.xorCount(b.bitmap));
    check(
        a,
        b,
        (x, y) -> x && !y,
        Bitmap::andNot,
        Bitmap::andNotInPlace,
        a.bitmap.andNotCount(b.bitmap));
  }

  private static void check(
      Pair a,
      Pair b,
      BiFunction<Boolean, Boolean, Boolean> keeps,
      BiFunction<Bitmap, Bitmap, Bitmap> copying,
      BiConsumer<Bitmap, Bitmap> inPlace,
      long count) {
    long[] expected =
        LongStream.range(0, 700)
            .filter(value -> keeps.apply(a.set.contains(value), b.set.contains(value)))
            .toArray();
    var result = copying.apply(a.bitmap, b.bitmap);
    assertThat(result.stream().toArray()).isEqualTo(expected).hasSize((int) count);
    assertThat(a.bitmap.stream().boxed().toList()).isEqualTo(List.copyOf(a.set));
    var changed = a.bitmap.copy();
    inPlace.accept(changed, b.bitmap);
    assertThat(changed).isEqualTo(result);
    var self = a.bitmap.copy();
    inPlace.accept(self, self);
    assertThat(self.count()).isEqualTo(keeps.apply(true, true) ? a.set.size() : 0);
  }

  @Test
  void theWholeRangeIsUnsigned(@TempDir Path folder) {
    var bitmap = Bitmap.unsigned32();
    long[] edges = {9, (1L << 31) - 1, 1L << 31, 4_000_000_000L, ALL - 1};
    bitmap.addAll(
        Integers.of(new int[] {-1, 9, Integer.MIN_VALUE, Integer.MAX_VALUE, (int) 4_000_000_000L}));
    assertThat(bitmap.stream().toArray()).isEqualTo(edges);
    assertThat(bitmap.nextSet(ALL)).isEmpty();
    assertThat(bitmap.previousSet(8)).isEmpty();
    bitmap.flipRange(ALL - 3, ALL);
    bitmap.flipRange(5, 5);
    assertThat(bitmap.stream().skip(4).toArray()).containsExactly(ALL - 3, ALL - 2);
    assertThatThrownBy(() -> bitmap.addRange(6, 5)).hasMessageContaining("reversed");
    assertThatThrownBy(() -> bitmap.add(-1)).hasMessageContaining("Integer.toUnsignedLong");
    bitmap.addRange(0, ALL);
    assertThat(bitmap.nextClear(0)).isEmpty();
    assertThat(bitmap.select(ALL - 1)).isEqualTo(ALL - 1);
    assertThat(bitmap.toString()).contains("4,294,967,296 of");
    bitmap.save(folder.resolve("full"));
    assertThat(Bitmap.load(folder.resolve("full")).count()).isEqualTo(ALL);
  }

  @Test
  void valuesThatDoNotFitAreRefused() {
    var small = Bitmap.ofSize(100);
    var large = Bitmap.ofSize(200);
    large.add(101);
    assertThatThrownBy(() -> small.orInPlace(large)).hasMessageContaining("101");
    assertThatThrownBy(() -> small.addAll(Integers.of(5, 100)))
        .hasMessageContaining("100 does not fit");
    assertThat(small.isEmpty()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1000000000, 30000001",
    "5, 1000000000, 30000001",
    "3, 9000000, 30000001",
    "4, 1000000000, 70000"
  })
  void theBulkPathAgreesWithAPlainCount(int threads, long memory, int size) {
    var random = new Random(threads);
    int[] values =
        IntStream.range(0, 3_000_000)
            .map(i -> i % 3 == 0 ? i % size : random.nextInt(size))
            .toArray();
    var plain = new int[size];
    IntStream.of(values).forEach(value -> plain[value]++);
    var bitmap = Bitmap.ofSize(size);
    var counts = CountingBitmap.ofSize(size);
    bitmap.addAll(Integers.of(values), new Resources(threads, memory));
    counts.addAll(Integers.of(values), new Resources(threads, memory));
    assertThat(
            IntStream.range(0, size)
                .filter(value ->
                    counts.countOf(value) != Math.min(3, plain[value])
                        || bitmap.contains(value) != (plain[value] > 0))
                .limit(1))
        .isEmpty();
  }
}
