package dev.bitsieve.bloom;

import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A split-block Bloom filter: a key's eight bits lie in one aligned block of 32 bytes, so it costs
/// one cache line.
///
/// It is the fastest filter here, and pays with space: 10.5 bits a key for 1% and 16.9 for 0.1%.
/// Its blocks lie outside the Java heap, where they can be aligned. Not safe for concurrent adds.
public final class BlockedBloomFilter extends FixedFilter {
  /// The bits of one block.
  public static final int BLOCK_BITS = 256;

  static final long MAX_BITS = (long) BLOCK_BITS * (1 << 29);

  private static final long FAR_BYTES = 32 << 20; // past the last cache and the TLB's reach
  private static final Blocks FORM = Blocks.Chosen.FORM;
  private static final double BITS_PER_KEY_AT_ONE_PERCENT = 10.5;
  private static final ValueLayout.OfInt WORD =
      ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);

  private final int blocks;
  private final MemorySegment memory;

  BlockedBloomFilter(long m, long capacity, KeyHasher hasher) {
    super(m, 8, capacity, hasher);
    if (hasher.hashing != Hashing.DEFAULT && !hasher.hashing.isParquet()) {
      throw new IllegalArgumentException(
          "A blocked filter takes the default or Parquet's hashing, not " + hasher.hashing + ".");
    }
    blocks = (int) (m / BLOCK_BITS);
    memory =
        Heap.allocate(
            m / 8,
            () -> "A blocked filter of " + Quantities.count(m, "bit"),
            () -> Arena.ofAuto().allocate(m / 8, 64));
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
    return new BlockedBloomFilter(
        bits, (long) ((double) bits / BITS_PER_KEY_AT_ONE_PERCENT), new KeyHasher(hashing, seed));
  }

  /// A filter with another tool's blocks, copied from what remains of `blocks`.
  public static BlockedBloomFilter ofBlocks(
      ByteBuffer blocks, Hashing hashing, @Nullable KeyKind kind) {
    var filter = of(8L * blocks.remaining(), hashing, 0);
    filter.memory.copyFrom(MemorySegment.ofBuffer(blocks));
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
          "A blocked filter has from 1 to 2^37 bits (16 GiB), not " + Quantities.count(m) + ".");
    }
    return BLOCK_BITS * Math.ceilDiv(m, BLOCK_BITS);
  }

  /// Whether it runs on the Vector API, which `--add-modules jdk.incubator.vector` turns on.
  public static boolean isVectorised() {
    return !(FORM instanceof ScalarBlocks);
  }

  /// Its blocks, read-only, as little-endian words.
  public MemorySegment blocks() {
    return memory.asReadOnly();
  }

  /// A new filter, exactly as if the keys of both had been added to it.
  public BlockedBloomFilter union(BlockedBloomFilter other) {
    return unionInto(emptyCopy(), other);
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
      long pair = memory.getAtIndex(ScalarBlocks.PAIR, i);
      count += Long.bitCount(pair & Words.mask((int) i, from, to));
    }
    return count;
  }

  /// The mean over blocks, since a few crowded blocks give most of the false positives.
  @Override
  public double currentRate() {
    double sum = 0;
    for (long block = 0; block < blocks; block++) {
      long ways = 1;
      for (int word = 0; word < 8; word++) {
        ways *= Integer.bitCount(memory.getAtIndex(WORD, 8 * block + word));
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
    return (memory.getAtIndex(WORD, position >>> 5) >>> (int) position) & 1;
  }

  @Override
  long[] positionsOfHash(long hash) {
    long start = (long) BLOCK_BITS * Blocks.blockOf(hash, blocks);
    return IntStream.range(0, 8)
        .mapToLong(word -> start + 32L * word + Blocks.bitOf((int) hash, word))
        .toArray();
  }

  @Override
  void insertHash(long hash) {
    FORM.set(memory, Blocks.blockOf(hash, blocks), (int) hash);
  }

  @Override
  boolean testHash(long hash) {
    return FORM.test(memory, Blocks.blockOf(hash, blocks), (int) hash) != 0;
  }

  @Override
  void insert(KeyBatch batch) {
    batch.hash(hasher);
    insertAll(memory, blocks, batch.hashes, batch.count);
  }

  private static void insertAll(MemorySegment memory, int blocks, long[] hashes, int count) {
    for (int i = 0; i < count; i++) {
      FORM.set(memory, Blocks.blockOf(hashes[i], blocks), (int) hashes[i]);
    }
  }

  @Override
  int matchHashes(KeyBatch batch) {
    testAll(memory, blocks, batch.hashes, batch.count, batch.passed);
    return batch.listPassed();
  }

  private static void testAll(
      MemorySegment memory, int blocks, long[] hashes, int count, int[] passed) {
    for (int i = 0; i < count; i++) {
      passed[i] = FORM.test(memory, Blocks.blockOf(hashes[i], blocks), (int) hashes[i]);
    }
  }

  /// An update is two ints: the block, then the low half of the hash.
  @Override
  void stage(KeyBatch batch, PartitionedFill.Stage stage, int shift) {
    batch.hash(hasher);
    long[] hashes = batch.hashes;
    for (int i = 0; i < batch.count; i++) {
      hashes[i] = ((long) Blocks.blockOf(hashes[i], blocks) << 32) | (hashes[i] & 0xFFFFFFFFL);
    }
    stage.putAllWhole(hashes, batch.count, shift + 24);
  }

  @Override
  void apply(long start, int[] updates, int count) {
    var blocks = memory;
    for (int i = 0; i < count; i += 2) {
      FORM.set(blocks, updates[i], updates[i + 1]);
    }
  }

  /// A count needs no order, so a large filter is visited a piece at a time, as when it is filled.
  @Override
  long count(Keys keys, Resources resources) {
    if (memory.byteSize() < FAR_BYTES || keys.estimatedCount() < blocks) {
      return super.count(keys, resources);
    }
    var matches = new LongAdder();
    var spare = resources.withMemory(Math.max(1, resources.memory() - memory.byteSize()));
    partitioned(
        "Looking up",
        keys,
        spare,
        (_, updates, count) -> matches.add(countStaged(memory, updates, count)));
    return matches.sum();
  }

  private static int countStaged(MemorySegment memory, int[] updates, int count) {
    int found = 0;
    for (int i = 0; i < count; i += 2) {
      found += FORM.test(memory, updates[i], updates[i + 1]);
    }
    return found;
  }

  @Override
  MemorySegment memory() {
    return memory;
  }

  @Override
  BlockedBloomFilter emptyCopy() {
    return new BlockedBloomFilter(m, capacity, hasher);
  }

  @Override
  void absorb(FixedFilter other) {
    var theirs = other.memory();
    var pair = ScalarBlocks.PAIR;
    for (long i = 0; i < m / 64; i++) {
      memory.setAtIndex(pair, i, memory.getAtIndex(pair, i) | theirs.getAtIndex(pair, i));
    }
  }

  @Override
  void write(SavedWriter out) {
    writeShape(out, SavedKind.BLOCKED_BLOOM_FILTER).words(memory);
  }
}
