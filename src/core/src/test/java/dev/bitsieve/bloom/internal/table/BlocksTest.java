package dev.bitsieve.bloom.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bloom.BlockedBloomFilter;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The build runs this twice: without the Vector API, and with it.
class BlocksTest {
  @Test
  void theExpectedFormRuns() {
    assertThat(BlockedBloomFilter.isVectorised())
        .isEqualTo(Boolean.getBoolean("expect.vector") && VectorBlocks.ifFast().isVectorised());
  }

  @Test
  void bothFormsSetTheBitsThatAKeyNames() {
    var forms =
        Boolean.getBoolean("expect.vector")
            ? List.of(new ScalarBlocks(), new VectorBlocks())
            : List.<Blocks>of(new ScalarBlocks());
    for (var form : forms) {
      var memory = new long[Blocks.FIRST + 2 * Blocks.LONGS];
      var expected = new int[16];
      for (int hash : new Random(1).ints(20).toArray()) {
        assertThat(form.test(memory, Blocks.FIRST + Blocks.LONGS, hash) == 1)
            .isEqualTo(
                IntStream.range(0, 8)
                    .allMatch(
                        word -> ((expected[8 + word] >>> Blocks.bitOf(hash, word)) & 1) == 1));
        form.set(memory, Blocks.FIRST + Blocks.LONGS, hash);
        IntStream.range(0, 8).forEach(word -> expected[8 + word] |= 1 << Blocks.bitOf(hash, word));
        assertThat(form.test(memory, Blocks.FIRST + Blocks.LONGS, hash)).isOne();
      }
      assertThat(
              MemorySegment.ofArray(memory)
                  .asSlice(8L * Blocks.FIRST)
                  .toArray(ValueLayout.JAVA_INT))
          .isEqualTo(expected);
    }
  }
}
