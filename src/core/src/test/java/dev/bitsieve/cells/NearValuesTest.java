package dev.bitsieve.cells;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Resources;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NearValuesTest {
  @Test
  void valuesThatAreNearByTurnsAreAllCounted() {
    int size = 1 << 29;
    var random = new Random(1);
    int[] values =
        IntStream.range(0, 5_000_000)
            .map(i -> random.nextInt(i / 1_200_000 % 2 == 0 ? 2_000_000 : size))
            .toArray();
    var singly = CountingBitmap.ofSize(size);
    IntStream.of(values).forEach(singly::add);
    var inBulk = CountingBitmap.ofSize(size);
    inBulk.addAll(Integers.of(values), Resources.defaults().withThreads(1));
    assertThat(inBulk).isEqualTo(singly);
  }
}
