package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.table.VectorProbes;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Forms;
import dev.bitsieve.support.Mix;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// The classic Bloom filter: each key sets k bits anywhere among m.
///
/// Ten bits per key give about 0.8% false positives, and adding twice the planned keys raises that
/// to about 14%; [#currentRate()] tracks it. Keys cannot be removed or listed. Not safe for
/// concurrent adds, unless it came from [#concurrentCopy()].
///
/// There is no bitwise difference of two filters: clearing the bits of one key would lose every
/// other key that shares one. [#estimatedDifference] gives its size.
public final class BloomFilter extends FixedFilter {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  private static final Forms<Optional<VectorProbes>> COUNTERS =
      Forms.forKeys(Optional.empty(), () -> VectorProbes.ifFast());

  final long[] words;
  private final boolean concurrent;
  private final boolean defaultHashing;

  BloomFilter(long m, int k, long capacity, KeyHasher hasher, boolean concurrent) {
    super(m, k, capacity, hasher);
    BloomTheory.checkShape(m, k);
    if (hasher.hashing.isParquet() || (hasher.hashing == Hashing.TEXTBOOK && k > 3)) {
      throw new IllegalArgumentException(
          hasher.hashing.isParquet()
              ? "Parquet's hashing is for a BlockedBloomFilter."
              : "The textbook hashing has three functions, so k must be 1, 2 or 3, but is "
                  + k
                  + ".");
    }
    this.concurrent = concurrent;
    defaultHashing = hasher.hashing == Hashing.DEFAULT;
    words = Words.allocate(m, () -> "A Bloom filter of " + Quantities.count(m, "bit"));
  }

  /// The smallest filter whose exact false positive rate is at most `rate` with `keys` keys in it.
  public static BloomFilter forCapacity(long keys, double rate) {
    return forCapacity(keys, rate, 0);
  }

  public static BloomFilter forCapacity(long keys, double rate, long seed) {
    var size = Sizing.forFilter(keys, rate);
    return new BloomFilter(size.m(), size.k(), keys, new KeyHasher(Hashing.DEFAULT, seed), false);
  }

  /// A filter of `m` bits, of which each key sets `k`.
  public static BloomFilter of(long m, int k) {
    return of(m, k, 0);
  }

  public static BloomFilter of(long m, int k, long seed) {
    return of(m, k, Hashing.DEFAULT, seed);
  }

  public static BloomFilter of(long m, int k, Hashing hashing, long seed) {
    long natural = BloomTheory.naturalCapacity(m, k);
    // Guava rounds its k from the capacity, which may so be as high as suits half a hash fewer.
    long capacity = hashing.isGuava() ? Math.round((double) natural * k / (k - 0.5)) : natural;
    return new BloomFilter(m, k, capacity, new KeyHasher(hashing, seed), false);
  }

  /// An empty filter like a [#concurrentCopy()].
  public static BloomFilter concurrentOf(long m, int k) {
    return new BloomFilter(
        m, k, BloomTheory.naturalCapacity(m, k), new KeyHasher(Hashing.DEFAULT, 0), true);
  }

  /// A filter with another tool's bits: all of each word, which `words` gives in order.
  public static BloomFilter ofWords(
      int count, LongSupplier words, int k, Hashing hashing, @Nullable KeyKind kind) {
    var filter = of(64L * count, k, hashing, 0);
    Arrays.setAll(filter.words, _ -> words.getAsLong());
    filter.kind = kind;
    return filter;
  }

  public static BloomFilter load(Path file) {
    return load(file, BloomFilter.class);
  }

  /// Word number `index`, which holds the bits from `64 * index` up.
  public long word(int index) {
    return words[index];
  }

  /// A copy that any number of threads may add to and ask at once, at some cost in speed.
  public BloomFilter concurrentCopy() {
    return unionInto(new BloomFilter(m, k, capacity, hasher, true), this);
  }

  public BloomFilter copy() {
    return union(this);
  }

  /// A new filter, exactly as if the keys of both had been added to it.
  public BloomFilter union(BloomFilter other) {
    return unionInto(emptyCopy(), other);
  }

  /// A new filter that holds every key that both hold. It errs more than one built from those keys.
  public BloomFilter intersection(BloomFilter other) {
    var result = emptyCopy();
    requireSameShape(other);
    result.adoptKeysOf(this);
    result.adoptKeysOf(other);
    BitOperation.AND.apply(words, other.words, result.words);
    return result;
  }

  /// About how many keys both filters hold.
  public double estimatedOverlap(BloomFilter other) {
    return Math.max(0, estimatedKeys() - estimatedDifference(other));
  }

  /// About how many keys this filter holds and `other` does not.
  public double estimatedDifference(BloomFilter other) {
    requireSameShape(other);
    double inEither = keysAt((double) BitOperation.OR.count(words, other.words) / (double) m);
    if (Double.isInfinite(inEither)) {
      throw new BitsieveException(
          "Together these filters set every bit, so nothing can be estimated. Use a larger m.");
    }
    return inEither - other.estimatedKeys();
  }

  @Override
  public FilterType type() {
    return FilterType.CLASSIC;
  }

  @Override
  public long bits() {
    return m;
  }

  @Override
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, m);
    return Words.countBits(words, from, to);
  }

  @Override
  int isSet(long position) {
    return (int) (words[(int) (position >>> 6)] >>> position) & 1;
  }

  private void set(long position) {
    if (!concurrent) {
      words[(int) (position >>> 6)] |= 1L << position;
    } else {
      long _ = (long) WORD.getAndBitwiseOr(words, (int) (position >>> 6), 1L << position);
    }
  }

  @Override
  void insertHash(long hash) {
    long state = hash;
    for (int i = 0; i < k; i++, state *= KeyHasher.REMIX) {
      set(Mix.below(state, m));
    }
  }

  /// Adds a key, and returns how many bits that set.
  int insertCountingBits(long hash) {
    int fresh = 0;
    long state = hash;
    for (int i = 0; i < k; i++, state *= KeyHasher.REMIX) {
      long position = Mix.below(state, m);
      fresh += isSet(position) ^ 1;
      set(position);
    }
    return fresh;
  }

  @Override
  boolean testHash(long hash) {
    if (concurrent) {
      VarHandle.acquireFence(); // so that a loop that waits for a key reads the bits anew
    }
    return super.testHash(hash);
  }

  @Override
  void insert(long number) {
    if (defaultHashing) {
      super.insert(number);
    } else {
      insert(KeyBytes.ofThread().set(number));
    }
  }

  @Override
  void insert(KeyBytes key) {
    if (defaultHashing) {
      super.insert(key);
    } else {
      long[] positions = positions(key);
      for (int i = 0; i < k; i++) {
        set(positions[i]);
      }
    }
  }

  @Override
  void insert(KeyBatch batch) {
    if (!defaultHashing) {
      var key = KeyBytes.ofThread();
      for (int i = 0; i < batch.count; i++) {
        insert(batch.key(i, key));
      }
      return;
    }
    batch.hash(hasher);
    long remix = 1;
    for (int round = 0; round < k; round++, remix *= KeyHasher.REMIX) {
      Mix.below(batch.hashes, batch.count, remix, m, batch.positions);
      readAhead(batch, batch.count);
      if (concurrent) {
        setAtomically(batch);
      } else {
        setAll(words, batch.positions, batch.count);
      }
    }
  }

  @Override
  void readAhead(KeyBatch batch, int count) {
    if (isFar()) {
      findWords(batch.positions, count, batch.indexes);
      batch.readAhead(words, count);
    }
  }

  private static void findWords(long[] positions, int count, int[] indexes) {
    for (int i = 0; i < count; i++) {
      indexes[i] = (int) (positions[i] >>> 6);
    }
  }

  private static void setAll(long[] words, long[] positions, int count) {
    for (int i = 0; i < count; i++) {
      words[(int) (positions[i] >>> 6)] |= 1L << positions[i];
    }
  }

  /// Atomic writes would miss the cache one at a time, so all the words are read first.
  private void setAtomically(KeyBatch batch) {
    probe(batch.positions, batch.count, batch.passed);
    for (int i = 0; i < batch.count; i++) {
      set(batch.positions[i]);
    }
  }

  @Override
  boolean test(long number) {
    return defaultHashing ? super.test(number) : test(KeyBytes.ofThread().set(number));
  }

  @Override
  boolean test(KeyBytes key) {
    if (defaultHashing) {
      return super.test(key);
    }
    long[] positions = positions(key);
    int i = 0;
    while (i < k && isSet(positions[i]) == 1) {
      i++;
    }
    return i == k;
  }

  @Override
  int match(KeyBatch batch) {
    if (defaultHashing) {
      return super.match(batch);
    }
    var key = KeyBytes.ofThread();
    return batch.list(i -> test(batch.key(i, key)));
  }

  @Override
  int count(KeyBatch batch) {
    var counter = COUNTERS.forWork(batch.count);
    if (counter.isEmpty() || !defaultHashing || m > VectorProbes.MAX_BITS) {
      return match(batch);
    }
    batch.hash(hasher);
    return counter.get().count(words, m, k, batch);
  }

  @Override
  Explanation explainNumber(String shown, long number) {
    return defaultHashing
        ? super.explainNumber(shown, number)
        : explainBytes(shown, KeyBytes.ofThread().set(number));
  }

  @Override
  Explanation explainBytes(String shown, KeyBytes key) {
    return defaultHashing
        ? super.explainBytes(shown, key)
        : explainPositions(shown, Arrays.copyOf(positions(key), k));
  }

  private long[] positions(KeyBytes key) {
    return hasher.positions(key, m, k);
  }

  @Override
  InputSummary load(Keys keys, Resources resources) {
    return concurrent
        ? keys.read("Adding", resources, () -> this::insert)
        : super.load(keys, resources);
  }

  @Override
  void stage(KeyBatch batch, PartitionedFill.Stage stage, int shift) {
    if (defaultHashing) {
      super.stage(batch, stage, shift);
      return;
    }
    var key = KeyBytes.ofThread();
    for (int i = 0; i < batch.count; i++) {
      stage.putAll(positions(batch.key(i, key)), k, shift);
    }
  }

  @Override
  void apply(long start, int[] updates, int count) {
    int first = (int) (start >>> 6);
    for (int i = 0; i < count; i++) {
      words[first + (updates[i] >>> 6)] |= 1L << updates[i];
    }
  }

  @Override
  MemorySegment memory() {
    return MemorySegment.ofArray(words);
  }

  @Override
  BloomFilter emptyCopy() {
    return new BloomFilter(m, k, capacity, hasher, concurrent);
  }

  @Override
  void absorb(FixedFilter other) {
    BitOperation.OR.apply(words, ((BloomFilter) other).words, words);
  }

  @Override
  void writeTable(SavedWriter out) {
    writeShape(out).number(concurrent ? 1 : 0).words(words);
  }

  static BloomFilter read(SavedReader in, KeyHasher hasher) {
    int maxK = hasher.hashing == Hashing.TEXTBOOK ? 3 : BloomTheory.MAX_K;
    var shape = SavedShape.read(in, Words.MAX_BITS, 1, maxK);
    boolean concurrent = in.number("concurrency", 0, 1) == 1;
    var filter = new BloomFilter(shape.m(), shape.k(), shape.capacity(), hasher, concurrent);
    in.words(filter.words, filter.m);
    return filter;
  }
}
