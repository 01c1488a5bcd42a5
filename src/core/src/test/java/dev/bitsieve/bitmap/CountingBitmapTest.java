package dev.bitsieve.bitmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.Integers;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CountingBitmapTest {
  @Test
  void aCountSticksAtThreeAndSparesItsNeighbours() {
    var counts = CountingBitmap.ofSize(100);
    counts.addAll(Integers.of(31, 31, 31, 31, 31));
    assertThat(List.of(counts.countOf(30), counts.countOf(31), counts.countOf(32)))
        .containsExactly(0, 3, 0);
    assertThatThrownBy(() -> counts.seenExactly(3)).hasMessageContaining("seenAtLeast(3)");
  }

  @Property(seed = "1", tries = 200)
  void agreesWithAnArrayOfCounts(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 300) int size) {
    var random = new Random(seed);
    var plain = new int[size];
    var halves = List.of(CountingBitmap.ofSize(size), CountingBitmap.ofSize(size));
    for (int step = 0; step < size; step++) {
      int from = random.nextInt(size);
      int to = step % 40 == 0 ? random.nextInt(from, size + 1) : from + 1;
      var half = halves.get(random.nextInt(2));
      if (to == from + 1) {
        half.add(from);
      } else {
        half.addRange(from, to);
      }
      IntStream.range(from, to).forEach(value -> plain[value]++);
    }
    var counts = halves.getFirst();
    counts.merge(halves.getLast());
    Function<IntPredicate, long[]> where =
        test -> LongStream.range(0, size).filter(value -> test.test(plain[(int) value])).toArray();
    for (int times : new int[] {0, 1, 2}) {
      assertThat(counts.seenExactly(times).stream().toArray())
          .isEqualTo(where.apply(count -> count == times))
          .hasSize((int) counts.histogram().seen(times));
      assertThat(counts.seenAtMost(times).stream().toArray())
          .isEqualTo(where.apply(count -> count > 0 && count <= times));
    }
    assertThat(counts.seenAtLeast(3).stream().toArray())
        .isEqualTo(where.apply(count -> count >= 3))
        .hasSize((int) counts.histogram().threeOrMore());
  }
}
