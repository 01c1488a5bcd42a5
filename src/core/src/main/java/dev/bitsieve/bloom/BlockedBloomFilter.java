package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.table.Blocks;
import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
import dev.bitsieve.support.Forms;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A split-block Bloom filter: a key's eight bits lie in one aligned block of 32 bytes, so it costs
/// one cache line.
///
/// It is the fastest filter here, and pays with space: 10.5 bits a key for 1% and 16.9 for 0.1%.
/// Not safe for concurrent adds.
public final class BlockedBloomFilter extends FixedFilter {
  /// The bits of one block.
  public static final int BLOCK_BITS = 256;

  static final long MAX_BITS = (Words.MAX_BITS / BLOCK_BITS - 1) * BLOCK_BITS;

  private static final Forms<Blocks> FORMS = Blocks.forms();

  // For single keys, whose calls are inlined only if the form is a constant.
  private static final Blocks FORM = FORMS.forWork(1);
  private static final double BITS_PER_KEY_AT_ONE_PERCENT = 10.5;
  private static final double BITS_PER_KEY_AT_TEN_PERCENT = 6;

  private final int blocks;
  private final long[] words;

  BlockedBloomFilter(long m, long capacity, KeyHasher hasher) {
    super(m, 8, capacity, hasher);
    if (hasher.hashing != Hashing.DEFAULT && !hasher.hashing.isParquet()) {
      throw new IllegalArgumentException(
          "A blocked filter takes the default or Parquet's hashing, not " + hasher.hashing + ".");
    }
    blocks = (int) (m / BLOCK_BITS);
    words =
        Words.allocate(
            m + 64 * Blocks.FIRST, () -> "A blocked filter of " + Quantities.count(m, "bit"));
  }

  /// The smallest filter whose false positive rate is at most `rate` with `keys` keys in it.
  public static BlockedBloomFilter forCapacity(long keys, double rate) {
    return forCapacity(keys, rate, 0);
  }

  public static BlockedBloomFilter forCapacity(long keys, double rate, long seed) {
    long m = wholeBlocks(Sizing.blockedBits(keys, rate));
    return new BlockedBloomFilter(m, keys, new KeyHasher(Hashing.DEFAULT, seed));
  }

  /// A filter of `m` bits, rounded up to whole blocks.
  public static BlockedBloomFilter of(long m) {
    return of(m, Hashing.DEFAULT, 0);
  }

  public static BlockedBloomFilter of(long m, Hashing hashing, long seed) {
    long bits = wholeBlocks(m);
    // Parquet does not record the rate that a filter was made for, so only a poor one counts as
    // full.
    double bitsPerKey =
        hashing.isParquet() ? BITS_PER_KEY_AT_TEN_PERCENT : BITS_PER_KEY_AT_ONE_PERCENT;
    return new BlockedBloomFilter(
        bits, (long) ((double) bits / bitsPerKey), new KeyHasher(hashing, seed));
  }

  /// A filter with another tool's blocks, copied from what remains of `blocks`.
  public static BlockedBloomFilter ofBlocks(
      ByteBuffer blocks, Hashing hashing, @Nullable KeyKind kind) {
    var filter = of(8L * blocks.remaining(), hashing, 0);
    filter.memory().copyFrom(MemorySegment.ofBuffer(blocks));
    filter.kind = kind;
    return filter;
  }

  public static BlockedBloomFilter load(Path file) {
    return load(file, BlockedBloomFilter.class);
  }

  /// `m` rounded up to whole blocks.
  public static long wholeBlocks(long m) {
    if (m < 1 || m > MAX_BITS) {
      throw new IllegalArgumentException(
          "A blocked filter has at least 1 bit and less than 16 GiB (2^37 bits), not "
              + Quantities.count(m)
              + ".");
    }
    return BLOCK_BITS * Math.ceilDiv(m, BLOCK_BITS);
  }

  /// Whether it runs on the Vector API, which `--add-modules jdk.incubator.vector` turns on.
  public static boolean isVectorised() {
    return FORM.isVectorised();
  }

  /// Its blocks, read-only, as little-endian words.
  public MemorySegment blocks() {
    return memory().asReadOnly();
  }

  /// A new filter, exactly as if the keys of both had been added to it.
  public BlockedBloomFilter union(BlockedBloomFilter other) {
    return unionInto(emptyCopy(), other);
  }

  @Override
  public FilterType type() {
    return FilterType.BLOCKED;
  }

  @Override
  public long bits() {
    return m;
  }

  @Override
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, m);
    long count = 0;
    for (long i = from >>> 6; from < to && 64 * i < to; i++) {
      long pair = words[Blocks.FIRST + (int) i];
      count += Long.bitCount(pair & Words.mask((int) i, from, to));
    }
    return count;
  }

  /// The mean over blocks, since a few crowded blocks give most of the false positives.
  @Override
  public double currentRate() {
    double sum = 0;
    for (int at = Blocks.FIRST; at < words.length; at += Blocks.LONGS) {
      long ways = 1;
      for (int i = at; i < at + Blocks.LONGS; i++) {
        ways *= (long) Long.bitCount(words[i] >>> 32) * Integer.bitCount((int) words[i]);
      }
      sum += (double) ways;
    }
    return sum * 0x1p-40 / blocks;
  }

  @Override
  double keysAt(double fill) {
    return Math.max(0, Math.log1p(-fill) / Math.log1p(-8.0 / (double) m));
  }

  @Override
  int isSet(long position) {
    return (int) (words[Blocks.FIRST + (int) (position >>> 6)] >>> position) & 1;
  }

  @Override
  Lookup lookup(long hash) {
    return new Lookup.Block(Blocks.blockOf(hash, blocks), blocks);
  }

  @Override
  long[] positionsOfHash(long hash) {
    long start = BLOCK_BITS * Blocks.blockOf(hash, blocks);
    return IntStream.range(0, 8)
        .mapToLong(word -> start + 32L * word + Blocks.bitOf((int) hash, word))
        .toArray();
  }

  @Override
  void insertHash(long hash) {
    FORM.set(words, Blocks.indexOf(hash, blocks), (int) hash);
  }

  @Override
  boolean testHash(long hash) {
    return FORM.test(words, Blocks.indexOf(hash, blocks), (int) hash) != 0;
  }

  @Override
  void insert(KeyBatch batch) {
    batch.hash(hasher);
    locate(batch).setAll(words, batch.indexes, batch.fingerprints, batch.count);
  }

  /// Finds the blocks of a hashed batch, and returns the form in which to go on.
  private Blocks locate(KeyBatch batch) {
    split(batch.hashes, batch.count, blocks, batch.indexes, batch.fingerprints);
    if (isFar()) {
      batch.readAhead(words, batch.count);
    }
    return FORMS.forWork(batch.count);
  }

  /// In a loop of its own, this is vectorised.
  private static void split(long[] hashes, int count, long blocks, int[] indexes, int[] lows) {
    for (int i = 0; i < count; i++) {
      indexes[i] = Blocks.indexOf(hashes[i], blocks);
      lows[i] = (int) hashes[i];
    }
  }

  @Override
  int matchHashes(KeyBatch batch) {
    testAll(batch);
    return batch.listPassed();
  }

  @Override
  int count(KeyBatch batch) {
    batch.hash(hasher);
    return testAll(batch);
  }

  private int testAll(KeyBatch batch) {
    return locate(batch)
        .testAll(words, batch.indexes, batch.fingerprints, batch.count, batch.passed);
  }

  /// A count needs no order, so many keys can wait for their piece of a large filter, as adds do.
  @Override
  long count(Keys keys, Resources resources) {
    long bytes = m / 8;
    long spare = Math.min(resources.memory() - bytes, Heap.free());
    if (bytes <= Caches.SHARED || Math.min(keys.estimatedCount(), spare / 32) < bytes / 16) {
      return super.count(keys, resources);
    }
    var matches = new LongAdder();
    byPieces(
        "Looking up",
        keys,
        resources.withMemory(spare),
        (_, pairs, length) ->
            matches.add(FORMS.forWork(length / 2).testPairs(words, pairs, length)));
    return matches.sum();
  }

  /// An update is two ints: the block, then the low half of the hash.
  @Override
  void stage(KeyBatch batch, PartitionedFill.Stage stage, int shift) {
    batch.hash(hasher);
    describe(batch.hashes, batch.count, blocks);
    stage.putAllWhole(batch.hashes, batch.count, shift + 24);
  }

  /// In a loop of its own, this is vectorised.
  private static void describe(long[] hashes, int count, long blocks) {
    for (int i = 0; i < count; i++) {
      hashes[i] = (Blocks.blockOf(hashes[i], blocks) << 32) | (hashes[i] & 0xFFFFFFFFL);
    }
  }

  @Override
  void apply(long start, int[] updates, int count) {
    FORMS.forWork(count / 2).setPairs(words, updates, count);
  }

  @Override
  MemorySegment memory() {
    return MemorySegment.ofArray(words).asSlice(8L * Blocks.FIRST);
  }

  @Override
  BlockedBloomFilter emptyCopy() {
    return new BlockedBloomFilter(m, capacity, hasher);
  }

  @Override
  void absorb(FixedFilter other) {
    BitOperation.OR.apply(words, ((BlockedBloomFilter) other).words, words);
  }

  @Override
  void writeTable(SavedWriter out) {
    writeShape(out).words(memory());
  }

  static BlockedBloomFilter read(SavedReader in, KeyHasher hasher) {
    var shape = SavedShape.read(in, 1L << 37, 1, 8);
    in.require(shape.k() == 8 && shape.m() % BLOCK_BITS == 0, "it is not made of whole blocks");
    var filter = new BlockedBloomFilter(shape.m(), shape.capacity(), hasher);
    in.words(filter.memory());
    return filter;
  }
}
