package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.table.CuckooLayout;
import dev.bitsieve.bloom.internal.table.FuseLayout;
import dev.bitsieve.bloom.internal.table.RibbonTable;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedReader;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.function.LongSupplier;

/// The kinds of filter, each described once: what it can do, its size and rate in theory, and how
/// it is built and opened. Sweeps, commands, cards and the advisor all read this list.
public enum FilterType {
  CLASSIC("Bloom filter", SavedKind.BLOOM_FILTER, Changes.ADDING) {
    @Override
    public Shape forRate(long n, double rate) {
      var size = Sizing.forFilter(n, rate);
      return withK(n, size.m(), size.k());
    }

    @Override
    public Shape within(long n, long m) {
      return withK(n, m, BloomTheory.bestK(m, n));
    }

    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      return filled(
          new BloomFilter(shape.m, shape.k, shape.n, building.hasher(), false), keys, building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return BloomFilter.read(in, hasher);
    }
  },

  /// k is always 8, and m is rounded up to whole blocks.
  BLOCKED("Blocked Bloom filter", SavedKind.BLOCKED_BLOOM_FILTER, Changes.ADDING) {
    @Override
    public Shape forRate(long n, double rate) {
      return within(n, Sizing.blockedBits(n, rate));
    }

    @Override
    public Shape within(long n, long m) {
      long bits = BlockedBloomFilter.wholeBlocks(m);
      return new Shape(
          n, bits, 8, bits, BloomTheory.blockedRate(bits, n), 50 / Math.sqrt((double) bits), 0);
    }

    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      return filled(new BlockedBloomFilter(shape.m, shape.n, building.hasher()), keys, building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return BlockedBloomFilter.read(in, hasher);
    }
  },

  /// m counts its 4-bit counters.
  COUNTING("Counting Bloom filter", SavedKind.COUNTING_BLOOM_FILTER, Changes.ADDING_AND_REMOVING) {
    @Override
    public int bitsForEachOfM() {
      return 4;
    }

    @Override
    public Shape forRate(long n, double rate) {
      var classic = CLASSIC.forRate(n, rate);
      return withK(n, classic.m, classic.k);
    }

    @Override
    public Shape within(long n, long m) {
      return withK(n, m, BloomTheory.bestK(m, n));
    }

    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      return filled(
          new CountingBloomFilter(shape.m, shape.k, shape.n, building.hasher()), keys, building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return CountingBloomFilter.read(in, hasher);
    }
  },

  /// It starts at a twelfth of n, so that four stages hold the keys, the last a little over half
  /// full.
  GROWING("Growing filter", SavedKind.GROWING_FILTER, Changes.ADDING) {
    @Override
    public Shape forRate(long n, double rate) {
      Sizing.checkReachable(n, rate);
      var size = BloomTheory.growing(rate, firstCapacity(n), n);
      return new Shape(
          n, size.m(), size.k(), size.m(), size.rate(), bloomSpread(size.m(), size.k()), rate);
    }

    // It is made from a rate, so this lowers that in steps until it fills m.
    @Override
    public Shape within(long n, long m) {
      var best = forRate(n, 0.5);
      for (double rate = 0.35; rate > Math.max(1e-9, 0x1p-56 * (double) n); rate *= 0.7) {
        var next = forRate(n, rate);
        if (next.m > m) {
          break;
        }
        best = next;
      }
      return best;
    }

    private static long firstCapacity(long n) {
      return Math.max(16, n / 12);
    }

    // Its bits depend on the order of its keys, so one thread adds them.
    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      var filter = GrowingFilter.withRate(shape.tuning, firstCapacity(shape.n), building.seed());
      filter.addAll(keys, building.resources().withThreads(1));
      return filter;
    }

    @Override
    public HashedFilter build(Keys keys, double rate, Capacity capacity, Building building) {
      long first = capacity.given.orElse(GrowingFilter.FIRST_CAPACITY);
      return filled(GrowingFilter.withRate(rate, first, building.seed()), keys, building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return GrowingFilter.read(in, hasher);
    }
  },

  /// k is its two buckets, and its fingerprints are as wide as m bits allow.
  CUCKOO("Cuckoo filter", SavedKind.CUCKOO_FILTER, Changes.ADDING_AND_REMOVING) {
    @Override
    public Shape forRate(long n, double rate) {
      Sizing.checkReachable(n, rate);
      return shape(n, CuckooLayout.forRate(n, rate));
    }

    @Override
    public Shape within(long n, long m) {
      return shape(n, CuckooLayout.within(n, m));
    }

    // Filters differ only by the few keys that share both a fingerprint and their buckets.
    private static Shape shape(long n, CuckooLayout layout) {
      double rate = layout.rate(n);
      return new Shape(
          n,
          layout.bits(),
          2,
          layout.bits(),
          rate,
          Math.sqrt(rate / (double) n),
          layout.fingerprintBits());
    }

    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      int bits = (int) shape.tuning;
      var layout = CuckooLayout.of(shape.m / CuckooLayout.SLOTS_EACH / bits, bits);
      return filled(new CuckooFilter(layout, shape.n, building.hasher()), keys, building);
    }

    @Override
    public HashedFilter build(Keys keys, double rate, Capacity capacity, Building building) {
      return CuckooFilter.of(keys, rate, capacity.given.orElse(1), building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return CuckooFilter.read(in, hasher);
    }
  },

  /// k is always 3, and its fingerprints are as wide as m bits allow.
  FUSE("Binary fuse filter", SavedKind.FUSE_FILTER, Changes.NONE) {
    @Override
    public Shape forRate(long n, double rate) {
      return within(
          n, (long) StaticFilter.fingerprintBitsFor(rate) * FuseLayout.forKeys(n).slots());
    }

    @Override
    public Shape within(long n, long m) {
      long slots = FuseLayout.forKeys(n).slots();
      return solved(n, m, 3, bits -> bits * slots);
    }

    @Override
    public long bytesToBuild(Shape shape) {
      return shape.bytes() + FuseFilter.BYTES_TO_BUILD_EACH * shape.n;
    }

    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      return FuseFilter.of(keys, (int) shape.tuning, building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return FuseFilter.read(in, hasher);
    }
  },

  /// k is the 64 slots that a key picks among, and its fingerprints are as wide as m bits allow.
  RIBBON("Ribbon filter", SavedKind.RIBBON_FILTER, Changes.NONE) {
    @Override
    public Shape forRate(long n, double rate) {
      return within(n, RibbonTable.expectedBits(n, StaticFilter.fingerprintBitsFor(rate)));
    }

    @Override
    public Shape within(long n, long m) {
      return solved(n, m, 64, bits -> RibbonTable.expectedBits(n, bits));
    }

    @Override
    public long bytesToBuild(Shape shape) {
      return RibbonFilter.bytesToBuild(shape.bytes());
    }

    @Override
    public HashedFilter build(Shape shape, Keys keys, Building building) {
      return RibbonFilter.of(keys, (int) shape.tuning, building);
    }

    @Override
    HashedFilter read(SavedReader in, KeyHasher hasher) {
      return RibbonFilter.read(in, hasher);
    }
  };

  private enum Changes {
    NONE,
    ADDING,
    ADDING_AND_REMOVING
  }

  /// A filter for `n` keys, in theory.
  ///
  /// @param bits the memory that it takes
  /// @param rate the mean false positive rate over all such filters
  /// @param spread a bound on the standard deviation of single filters' rates, as a share of `rate`
  /// @param tuning what else its type needs to build it: a fingerprint's bits, or a target rate
  public record Shape(long n, long m, int k, long bits, double rate, double spread, double tuning) {
    public long bytes() {
      return Math.ceilDiv(bits, 8);
    }
  }

  /// How many keys a filter is to have room for.
  ///
  /// @param counted counts the different keys, for a type that must know and was not told
  public record Capacity(OptionalLong given, LongSupplier counted) {
    public long get() {
      return given.orElseGet(counted);
    }
  }

  final SavedKind savedKind;
  private final String title;
  private final Changes changes;

  FilterType(String title, SavedKind savedKind, Changes changes) {
    this.title = title;
    this.savedKind = savedKind;
    this.changes = changes;
  }

  /// Its name in full, such as `Cuckoo filter`.
  public String title() {
    return title;
  }

  /// Whether keys can be added once it is built.
  public boolean adds() {
    return changes != Changes.NONE;
  }

  public boolean removes() {
    return changes == Changes.ADDING_AND_REMOVING;
  }

  /// Whether its k is free to choose, with [#withK].
  public boolean takesK() {
    return this == CLASSIC || this == COUNTING;
  }

  public int bitsForEachOfM() {
    return 1;
  }

  /// The smallest one that holds `n` keys at no more than `rate`.
  public abstract Shape forRate(long n, double rate);

  /// The one with the lowest rate for `n` keys in about `m`, or the smallest if none is that small.
  public abstract Shape within(long n, long m);

  /// For a type that [#takesK()].
  public Shape withK(long n, long m, int k) {
    return new Shape(
        n, m, k, m * bitsForEachOfM(), BloomTheory.exactRate(m, n, k), bloomSpread(m, k), 0);
  }

  /// The least memory in which it can be built.
  public long bytesToBuild(Shape shape) {
    return shape.bytes();
  }

  /// Builds one of this shape from different keys.
  public abstract HashedFilter build(Shape shape, Keys keys, Building building);

  /// Builds one for `rate` from keys that may repeat. One that cannot change has no use for a
  /// capacity.
  public HashedFilter build(Keys keys, double rate, Capacity capacity, Building building) {
    forRate(1, rate); // to fail before the keys are counted
    var shape = forRate(adds() ? capacity.get() : 1, rate);
    building.resources().require(shape.bytes(), "This filter");
    return build(shape, keys, building);
  }

  abstract HashedFilter read(SavedReader in, KeyHasher hasher);

  private static HashedFilter filled(MutableFilter filter, Keys keys, Building building) {
    filter.addAll(keys, building.resources());
    return filter;
  }

  private static double bloomSpread(long m, int k) {
    return 0.75 * k / Math.sqrt((double) m);
  }

  /// A [StaticFilter] with the widest fingerprints whose `size` is within `m`.
  private static Shape solved(long n, long m, int k, IntToLongFunction size) {
    int width = StaticFilter.MAX_FINGERPRINT_BITS;
    while (width > 1 && size.applyAsLong(width) > m) {
      width--;
    }
    long bits = size.applyAsLong(width);
    return new Shape(n, bits, k, bits, BloomTheory.fuseRate(width), 0, width);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
