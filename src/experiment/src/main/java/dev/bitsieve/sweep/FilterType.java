package dev.bitsieve.sweep;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FuseFilter;
import dev.bitsieve.bloom.GrowingFilter;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.job.Resources;
import java.util.Locale;

/// The filters that a sweep can measure, each made to fit about m bits.
public enum FilterType {
  CLASSIC,
  /// k is always 8, and m is rounded up to whole blocks.
  BLOCKED,
  /// m counts its 4-bit counters.
  COUNTING,
  /// It starts at a twelfth of n, with the lowest target rate that keeps it within m bits.
  GROWING,
  /// k is always 3, and its fingerprints are as wide as m bits allow.
  FUSE;

  /// A growing filter is made from a rate, so [#shape] lowers that in these steps until it fills m.
  private static final double RATE_STEP = 0.7;

  /// The m, k and theoretical rate that a request really gives.
  ///
  /// @param target the rate to ask of a filter that is made from one
  record Shape(long m, int k, double theory, double target) {}

  public static FilterType named(String name) {
    return Ranges.choice(values(), name, "filter");
  }

  boolean takesK() {
    return this == CLASSIC || this == COUNTING;
  }

  /// The m at which `n` keys give at most `rate`. A growing filter keeps some of it for later keys.
  long bitsFor(long n, double rate) {
    return switch (this) {
      case CLASSIC, COUNTING -> Sizing.given().n(n).p(rate).solve().m();
      case BLOCKED -> Sizing.blockedBits(n, rate);
      case FUSE -> FuseFilter.fingerprintBitsFor(rate) * FuseFilter.slotsFor(n);
      case GROWING -> BloomTheory.growing(RATE_STEP * rate, firstCapacity(n), n).m();
    };
  }

  Shape shape(long m, long n, int k) {
    return switch (this) {
      case CLASSIC, COUNTING -> new Shape(m, k, BloomTheory.exactRate(m, n, k), 0);
      case BLOCKED ->
          new Shape(BlockedBloomFilter.wholeBlocks(m), 8, BloomTheory.blockedRate(m, n), 0);
      case FUSE -> {
        int bits = Math.clamp(m / FuseFilter.slotsFor(n), 1, FuseFilter.MAX_FINGERPRINT_BITS);
        yield new Shape(
            bits * FuseFilter.slotsFor(n),
            3,
            BloomTheory.fuseRate(bits),
            BloomTheory.fuseRate(bits));
      }
      case GROWING -> {
        double target = 0.5;
        while (target > 1e-9
            && BloomTheory.growing(RATE_STEP * target, firstCapacity(n), n).m() <= m) {
          target *= RATE_STEP;
        }
        var expected = BloomTheory.growing(target, firstCapacity(n), n);
        yield new Shape(expected.m(), expected.k(), expected.rate(), target);
      }
    };
  }

  /// Four stages then hold the n keys with the last a little over half full.
  private static long firstCapacity(long n) {
    return Math.max(16, n / 12);
  }

  Filter build(Shape shape, long n, Hashing hashing, long seed, Keys keys, Resources resources) {
    if (this == FUSE) {
      return FuseFilter.of(keys, shape.target, seed, resources);
    }
    MutableFilter filter =
        switch (this) {
          case BLOCKED -> BlockedBloomFilter.of(shape.m, Hashing.DEFAULT, seed);
          case COUNTING -> CountingBloomFilter.of(shape.m, shape.k, seed);
          case GROWING -> GrowingFilter.withRate(shape.target, firstCapacity(n), seed);
          default -> BloomFilter.of(shape.m, shape.k, hashing, seed);
        };
    // Only a growing filter's bits depend on the order of its keys, and so on the threads.
    filter.addAll(keys, this == GROWING ? resources.withThreads(1) : resources);
    return filter;
  }

  /// A bound on how much the rates of single filters differ, as a share of their mean.
  double spread(Shape shape) {
    double times =
        switch (this) {
          case CLASSIC, COUNTING, GROWING -> 0.75 * shape.k;
          case BLOCKED -> 50;
          case FUSE -> 0;
        };
    return times / Math.sqrt((double) shape.m);
  }

  /// The bytes that building and measuring one takes.
  long bytes(Shape shape, long n) {
    return shape.m / (this == COUNTING ? 2 : 8) + (this == FUSE ? 40 * n : 0) + 1;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
