package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.internal.SaturatingCounters;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.support.Mix;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A Bloom filter with a 4-bit counter in place of each bit, so that keys can be removed.
///
/// It takes four times the space. A counter that reaches 15 sticks there, which keeps every key but
/// can leave a removed one matching. **Removing a key that was never added can lose other keys**,
/// if it happens to match. Not safe for concurrent changes.
public final class CountingBloomFilter extends FixedFilter {
  /// The count at which a counter sticks.
  public static final int FULL = 15;

  private static final long LOW_BITS = 0x1111111111111111L;

  final long[] words;

  CountingBloomFilter(long m, int k, long capacity, KeyHasher hasher) {
    super(m, k, capacity, hasher);
    BloomTheory.checkShape(m, k);
    words =
        Words.allocate(4 * m, () -> "A counting Bloom filter of " + Quantities.count(m, "counter"));
  }

  /// The smallest filter whose exact false positive rate is at most `rate` with `keys` keys in it.
  public static CountingBloomFilter forCapacity(long keys, double rate) {
    return forCapacity(keys, rate, 0);
  }

  public static CountingBloomFilter forCapacity(long keys, double rate, long seed) {
    var size = Sizing.forFilter(keys, rate);
    return new CountingBloomFilter(size.m(), size.k(), keys, new KeyHasher(Hashing.DEFAULT, seed));
  }

  /// A filter of `m` counters, of which each key raises `k`.
  public static CountingBloomFilter of(long m, int k) {
    return of(m, k, 0);
  }

  public static CountingBloomFilter of(long m, int k, long seed) {
    return new CountingBloomFilter(
        m, k, BloomTheory.naturalCapacity(m, k), new KeyHasher(Hashing.DEFAULT, seed));
  }

  public static CountingBloomFilter load(Path file) {
    return load(file, CountingBloomFilter.class);
  }

  /// Removes a key that was added. Returns false, and changes nothing, if it is certainly absent.
  public boolean remove(long key) {
    return removeHash(hashOf(key));
  }

  public boolean remove(double key) {
    return removeHash(hashOf(key));
  }

  public boolean remove(String key) {
    return removeHash(hasher.hash(bytesOf(key)));
  }

  public boolean remove(byte[] key) {
    return removeHash(hasher.hash(bytesOf(key)));
  }

  public boolean remove(UUID key) {
    return removeHash(hasher.hash(bytesOf(key)));
  }

  /// A key can name one counter twice, so only lowering them one by one shows that all can be.
  private boolean removeHash(long hash) {
    long state = hash;
    for (int lowered = 0; lowered < k; lowered++, state *= KeyHasher.REMIX) {
      long position = Mix.below(state, m);
      int count = counter(position);
      if (count == 0) {
        raise(hash, lowered);
        return false;
      }
      words[(int) (position >>> 4)] -= count == FULL ? 0 : 1L << (4 * position);
    }
    return true;
  }

  /// Removes all keys of `other`, each of which must have been added to this filter too. It is
  /// refused, with nothing changed, if a counter shows that they were not.
  public void subtract(CountingBloomFilter other) {
    requireSameShape(other);
    for (int i = 0; i < words.length; i++) {
      // Adding theirs to the complement of ours passes 15 exactly where theirs is larger.
      long borrows = SaturatingCounters.overflows(~words[i], other.words[i], 4, LOW_BITS);
      if (borrows != 0) {
        long position = 16L * i + Long.numberOfTrailingZeros(borrows) / 4;
        throw new IllegalArgumentException(
            "Cannot subtract: counter %d is %d here but %d in the other filter, so that one holds a key that this one never had."
                .formatted(position, counter(position), other.counter(position)));
      }
    }
    for (int i = 0; i < words.length; i++) {
      words[i] -= other.words[i] & ~(fullCounters(words[i]) * FULL);
    }
  }

  /// A new filter, as if the keys of both had been added to it.
  public CountingBloomFilter union(CountingBloomFilter other) {
    return unionInto(emptyCopy(), other);
  }

  public int counter(long position) {
    return (int) (words[(int) (Objects.checkIndex(position, m) >>> 4)] >>> (4 * position)) & FULL;
  }

  /// How many counters have stuck.
  public long stuckCounters() {
    return LongStream.of(words).map(word -> Long.bitCount(fullCounters(word))).sum();
  }

  private static long fullCounters(long word) {
    return word & (word >>> 1) & (word >>> 2) & (word >>> 3) & LOW_BITS;
  }

  @Override
  public FilterType type() {
    return FilterType.COUNTING;
  }

  @Override
  public List<Figure> figures() {
    var stuck = new Figure("Stuck counters", Quantities.count(stuckCounters()));
    return Stream.concat(super.figures().stream(), Stream.of(stuck)).toList();
  }

  @Override
  public long bits() {
    return 4 * m;
  }

  @Override
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, m);
    long count = 0;
    for (int i = (int) (from >>> 4); from < to && 16L * i < to; i++) {
      long word = words[i] & Words.mask(i, 4 * from, 4 * to);
      count += Long.bitCount((word | (word >>> 1) | (word >>> 2) | (word >>> 3)) & LOW_BITS);
    }
    return count;
  }

  @Override
  int isSet(long position) {
    return (counter(position) + FULL) >>> 4;
  }

  @Override
  void insertHash(long hash) {
    raise(hash, k);
  }

  private void raise(long hash, int counters) {
    long state = hash;
    for (int i = 0; i < counters; i++, state *= KeyHasher.REMIX) {
      increment(Mix.below(state, m));
    }
  }

  private void increment(long position) {
    int word = (int) (position >>> 4);
    words[word] = SaturatingCounters.increment(words[word], 4 * (int) position, 4);
  }

  @Override
  void insert(KeyBatch batch) {
    batch.hash(hasher);
    for (int i = 0; i < batch.count; i++) {
      insertHash(batch.hashes[i]);
    }
  }

  @Override
  void apply(long start, int[] updates, int count) {
    for (int i = 0; i < count; i++) {
      increment(start + Integer.toUnsignedLong(updates[i]));
    }
  }

  @Override
  MemorySegment memory() {
    return MemorySegment.ofArray(words);
  }

  @Override
  CountingBloomFilter emptyCopy() {
    return new CountingBloomFilter(m, k, capacity, hasher);
  }

  @Override
  void absorb(FixedFilter other) {
    long[] theirs = ((CountingBloomFilter) other).words;
    for (int i = 0; i < words.length; i++) {
      words[i] = SaturatingCounters.add(words[i], theirs[i], 4, LOW_BITS);
    }
  }

  @Override
  void writeTable(SavedWriter out) {
    writeShape(out).words(words);
  }

  static CountingBloomFilter read(SavedReader in, KeyHasher hasher) {
    var shape = SavedShape.read(in, Words.MAX_BITS / 4, 4, BloomTheory.MAX_K);
    var filter = new CountingBloomFilter(shape.m(), shape.k(), shape.capacity(), hasher);
    in.words(filter.words, filter.bits());
    return filter;
  }
}
