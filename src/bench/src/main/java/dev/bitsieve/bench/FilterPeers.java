package dev.bitsieve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Funnels;
import dev.bitsieve.bench.FilterBenchmarks.Built;
import java.lang.reflect.Array;
import java.util.stream.IntStream;
import org.apache.datasketches.filters.bloomfilter.BloomFilterBuilder;
import org.fastfilter.bloom.BlockedBloom;
import org.fastfilter.bloom.Bloom;
import org.fastfilter.bloom.count.CountingBloom;
import org.fastfilter.cuckoo.Cuckoo16;
import org.fastfilter.cuckoo.Cuckoo8;
import org.fastfilter.xor.XorFuse8;

/// Other libraries' filters, made to count matches as ours do.
final class FilterPeers {
  private interface Counter<A> {
    int matches(A keys, int from, int to);
  }

  private FilterPeers() {}

  /// Gives a peer's one-key lookups as many threads as ours have.
  private static <A> Built<A> sliced(Counter<A> counter) {
    return (keys, threads) -> {
      long length = Array.getLength(keys);
      return IntStream.range(0, threads)
          .parallel()
          .mapToLong(i ->
              counter.matches(
                  keys, (int) (length * i / threads), (int) (length * (i + 1) / threads)))
          .sum();
    };
  }

  // Each peer has a loop of its own, so that its calls are inlined as they would be in a user's
  // code.

  static Built<long[]> fastClassic(Bloom filter) {
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mayContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<long[]> fastBlocked(BlockedBloom filter) {
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mayContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<long[]> fastCounting(CountingBloom filter) {
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mayContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<long[]> fastCuckoo(Cuckoo8 filter) {
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mayContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<long[]> fastCuckoo(Cuckoo16 filter) {
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mayContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<long[]> fastFuse(XorFuse8 filter) {
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mayContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<long[]> sketchOf(long[] all, long m, int k) {
    var filter = BloomFilterBuilder.createBySize(m, k, 1);
    for (long key : all) {
      filter.update(key);
    }
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.query(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<String[]> sketchOf(String[] all) {
    var filter =
        BloomFilterBuilder.createBySize(
            (long) FilterBenchmarks.BITS_PER_KEY * all.length, FilterBenchmarks.K, 1);
    for (var key : all) {
      filter.update(key);
    }
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.query(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }

  static Built<String[]> guavaOf(String[] all) {
    var filter =
        com.google.common.hash.BloomFilter.create(
            Funnels.stringFunnel(UTF_8), all.length, FilterBenchmarks.GUAVA_RATE);
    for (var key : all) {
      filter.put(key);
    }
    return sliced((keys, from, to) -> {
      int found = 0;
      for (int i = from; i < to; i++) {
        found += filter.mightContain(keys[i]) ? 1 : 0;
      }
      return found;
    });
  }
}
