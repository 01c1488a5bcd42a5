package dev.bitsieve.sweep.internal.trial;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.job.Resources;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;

/// Any number of different keys, of which any number can be taken.
///
/// They are ranked by a hash, so no choice depends on the order in which they are read. The first
/// are held in memory. More than those are read again each time, up to the rank that gives so many.
final class KeyPool {
  private static final int MAX_HELD = 1 << 18;
  private static final int BYTES_BESIDE_A_KEY = 64;

  /// Standard deviations, so many that an estimated rank is never off by more.
  private static final int MARGIN = 8;

  private final Keys all;
  private final long count;
  private final Hasher64 ranking;
  private final Resources resources;
  private final List<byte[]> held;
  private final Map<Long, Long> lastRanks = new ConcurrentHashMap<>();

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Ranked(long rank, byte[] key) {}

  /// `all` are `count` different keys of about `bytesEach`, and can be read again.
  KeyPool(Keys all, long count, long bytesEach, long seed, Resources resources) {
    this.all = all;
    this.count = count;
    this.resources = resources;
    ranking = com.dynatrace.hash4j.hashing.Hashing.rapidhashV3(seed);
    long wanted =
        Math.clamp(resources.memory() / 8 / (bytesEach + BYTES_BESIDE_A_KEY), 1, MAX_HELD);
    long last = rankNear(wanted, MARGIN);
    var first = new ConcurrentLinkedQueue<Ranked>();
    all.forEach(
        resources,
        key -> {
          long rank = rank(key);
          if (rank <= last) {
            first.add(new Ranked(rank, key));
          }
        });
    held =
        first.stream()
            .sorted(Comparator.comparingLong(Ranked::rank))
            .limit(wanted)
            .map(Ranked::key)
            .toList();
  }

  private long rank(byte[] key) {
    return ranking.hashBytesToLong(key) >>> 1;
  }

  /// Where the key in this place is expected to rank, moved by so many standard deviations.
  private long rankNear(long place, int deviations) {
    return (long)
        (0x1p63 * ((double) place + deviations * (Math.sqrt((double) place) + 2)) / (double) count);
  }

  private long lastRank(long n) {
    long from = rankNear(n, -MARGIN);
    long to = rankNear(n, MARGIN);
    var before = new LongAdder();
    var near = new ConcurrentLinkedQueue<Long>();
    all.forEach(
        resources,
        key -> {
          long rank = rank(key);
          if (rank < from) {
            before.increment();
          } else if (rank <= to) {
            near.add(rank);
          }
        });
    return near.stream().sorted().skip(n - before.sum() - 1).findFirst().orElseThrow();
  }

  long count() {
    return count;
  }

  int heldCount() {
    return held.size();
  }

  long bytesHeld() {
    return held.stream().mapToLong(key -> key.length + BYTES_BESIDE_A_KEY / 2).sum();
  }

  /// One of those in memory, counting round and round.
  byte[] heldKey(long index) {
    return held.get((int) (index % held.size()));
  }

  /// `n` of the keys. Trials take different ones for as long as those in memory last.
  Keys take(long n, long seed, long trial) {
    if (n <= held.size()) {
      long first = Math.floorMod(seed, held.size()) + trial * n;
      return KeyCodec.keys(all.kind(), n, i -> heldKey(first + i));
    }
    if (n == count) {
      return all;
    }
    long last = lastRanks.computeIfAbsent(n, this::lastRank);
    return all.where(key -> rank(key) <= last);
  }
}
