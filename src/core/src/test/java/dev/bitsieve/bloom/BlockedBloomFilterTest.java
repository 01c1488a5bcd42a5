package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The build runs this twice: without the Vector API, and with it.
class BlockedBloomFilterTest {
  @Test
  void theExpectedFormRuns() {
    assertThat(BlockedBloomFilter.isVectorised())
        .isEqualTo(Boolean.getBoolean("expect.vector") && VectorBlocks.isFast());
  }

  @Test
  void bothFormsSetTheBitsThatAKeyNames() {
    var forms =
        Boolean.getBoolean("expect.vector")
            ? List.of(new ScalarBlocks(), new VectorBlocks())
            : List.<Blocks>of(new ScalarBlocks());
    for (var form : forms) {
      var memory = Arena.ofAuto().allocate(64, 64);
      var expected = new int[16];
      for (int hash : new Random(1).ints(20).toArray()) {
        assertThat(form.test(memory, 1, hash) == 1)
            .isEqualTo(
                IntStream.range(0, 8)
                    .allMatch(
                        word -> ((expected[8 + word] >>> Blocks.bitOf(hash, word)) & 1) == 1));
        form.set(memory, 1, hash);
        IntStream.range(0, 8).forEach(word -> expected[8 + word] |= 1 << Blocks.bitOf(hash, word));
        assertThat(form.test(memory, 1, hash)).isOne();
      }
      assertThat(memory.toArray(ValueLayout.JAVA_INT)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-2, 1e-3, 1e-4, 1e-5})
  void atCapacityItMeetsItsTarget(double target) {
    var filter = BlockedBloomFilter.forCapacity(1_000_000, target);
    filter.addAll(Keys.range(0, 1_000_000));
    long probes = (long) (1000 / target);
    assertThat(filter.blocks().address() % 64).isZero();
    FilterTest.assertRate(filter.countMatches(Keys.range(-probes, 0)), probes, target);
  }

  @Test
  void aLargeFilterAnswersAlikeByEveryPath() {
    var filter = BlockedBloomFilter.of(300_000_000);
    filter.addAll(Keys.range(0, 10_000_000));
    assertThat(filter.countMatches(Keys.range(9_000_000, 12_000_000)))
        .isEqualTo(LongStream.range(9_000_000, 12_000_000).filter(filter::mightContain).count())
        .isGreaterThanOrEqualTo(1_000_000);
    assertThat(filter.explain(5).mightBePresent()).isTrue();
  }
}
