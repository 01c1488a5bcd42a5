package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.job.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkFillsTest {
  private static byte[] saved(Filter filter) throws IOException {
    var bytes = new ByteArrayOutputStream();
    filter.writeTo(bytes);
    return bytes.toByteArray();
  }

  /// Threads fill copies of the small size. Many of them share the large one, a piece at a time.
  @ParameterizedTest
  @CsvSource({"1000000, 1", "1000000, 3", "160000000, 1", "160000000, 64"})
  void everyWayToFillSetsTheBitsOfSingleAdds(long bits, int threads) throws IOException {
    Stream<Supplier<FixedFilter>> kinds =
        Stream.of(
            () -> BloomFilter.of(bits, 5),
            () -> BlockedBloomFilter.of(bits),
            () -> CountingBloomFilter.of(bits / 4, 5));
    for (var kind : kinds.toList()) {
      var singly = kind.get();
      LongStream.range(0, 300_000).forEach(singly::add);
      var inBulk = kind.get();
      inBulk.addAll(Keys.range(0, 300_000), Resources.defaults().withThreads(threads));
      assertThat(saved(inBulk)).isEqualTo(saved(singly));
    }
  }

  @Test
  void keysOfEveryKindCanBeRemoved() {
    var id = new UUID(1, 2);
    var ofIds = CuckooFilter.forCapacity(100, 1e-6);
    ofIds.add(id);
    var ofBytes = CountingBloomFilter.forCapacity(100, 1e-6);
    ofBytes.add("a");
    var ofDoubles = CountingBloomFilter.forCapacity(100, 1e-6);
    ofDoubles.add(-0.0);
    assertThat(
            new boolean[] {
              ofIds.remove(id), ofBytes.remove(new byte[] {'a'}), ofDoubles.remove(0.0)
            })
        .containsOnly(true);
    assertThat(Stream.of(ofIds, ofBytes, ofDoubles)).allMatch(filter -> filter.fill() == 0);
  }
}
