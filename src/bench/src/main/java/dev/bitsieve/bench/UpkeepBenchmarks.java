package dev.bitsieve.bench;

import static dev.bitsieve.bench.FilterBenchmarks.BITS_PER_KEY;
import static dev.bitsieve.bench.FilterBenchmarks.K;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.CuckooFilter;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.apache.datasketches.filters.bloomfilter.BloomFilterBuilder;
import org.fastfilter.bloom.count.CountingBloom;

/// Removing keys from filters, and merging filters.
final class UpkeepBenchmarks {
  private static final int KEYS = 5_000_000;

  private UpkeepBenchmarks() {}

  static void run() throws Exception {
    var keys = FilterBenchmarks.longKeys(KEYS);
    remove(keys.present());
    merge(keys.present(), keys.absent());
  }

  private static void remove(long[] keys) throws Exception {
    new Race("Remove all of 5e6 keys, one a call", KEYS)
        .add(
            "bitsieve, counting",
            clock -> {
              var filter = CountingBloomFilter.of((long) BITS_PER_KEY * KEYS, K);
              filter.addAll(keys);
              return removeAll(clock, keys, filter::remove, filter::mightContain);
            })
        .add(
            "bitsieve, cuckoo",
            clock -> {
              var filter = CuckooFilter.forCapacity(KEYS, 0.01);
              filter.addAll(keys);
              return removeAll(clock, keys, filter::remove, filter::mightContain);
            })
        .add(
            "FastFilter CountingBloom",
            clock -> {
              var filter = CountingBloom.construct(keys, BITS_PER_KEY);
              return removeAll(clock, keys, filter::remove, filter::mayContain);
            })
        .run(0, 3);
  }

  private static String removeAll(
      Race.Clock clock, long[] keys, LongConsumer remove, LongPredicate matches) throws Exception {
    return clock.then(
        () -> LongStream.of(keys).forEach(remove),
        () -> LongStream.of(keys).filter(matches).count() + " left");
  }

  private static void merge(long[] some, long[] others) throws Exception {
    long m = 1_000_000_000;
    var ours = BloomFilter.of(m, K);
    var ourOther = BloomFilter.of(m, K);
    var theirs = BloomFilterBuilder.createBySize(m, K, 1);
    var theirOther = BloomFilterBuilder.createBySize(m, K, 1);
    ours.addAll(some);
    ourOther.addAll(others);
    LongStream.of(some).forEach(theirs::update);
    LongStream.of(others).forEach(theirOther::update);
    new Race("Merge two classic filters of 1e9 bits", 0)
        .add(
            "bitsieve",
            clock -> clock.then(() -> ours.merge(ourOther), () -> ours.mightContain(others[0])))
        .add(
            "DataSketches",
            clock -> clock.then(() -> theirs.union(theirOther), () -> theirs.query(others[0])))
        .run(5, 9);
  }
}
