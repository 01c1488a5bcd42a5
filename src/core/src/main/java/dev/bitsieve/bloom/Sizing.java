package dev.bitsieve.bloom;

import dev.bitsieve.job.Quantities;
import java.util.Locale;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Solves a classic Bloom filter for whichever of n, p, m and k are not given, by the exact rate.
///
/// Any two of n, p and m are enough: `Sizing.given().n(1_000_000).p(0.01).solve()`.
public final class Sizing {
  private static final double MIN_RATE = 1e-60;

  private @Nullable Long n;
  private @Nullable Double p;
  private @Nullable Long m;
  private @Nullable Integer k;

  /// `n` keys in `m` bits, each setting `k`, give false positives at `rate`.
  public record Solution(long n, long m, int k, double rate) {
    public double bitsPerKey() {
      return (double) m / (double) n;
    }

    @Override
    public String toString() {
      return "n = %s, m = %s (%s, %s bits a key), k = %d, p = %s"
          .formatted(
              Quantities.count(n),
              Quantities.count(m),
              Quantities.bytes(Math.ceilDiv(m, 8)),
              Quantities.digits(bitsPerKey()),
              k,
              Quantities.rate(rate));
    }
  }

  private Sizing() {}

  public static Sizing given() {
    return new Sizing();
  }

  /// The number of different keys.
  public Sizing n(long keys) {
    BloomTheory.checkCount("The number of keys, n,", keys, 1);
    n = keys;
    return this;
  }

  /// The highest false positive rate that will do.
  public Sizing p(double rate) {
    BloomTheory.checkRate(rate);
    if (rate < MIN_RATE) {
      throw new IllegalArgumentException(
          "The rate must be at least " + MIN_RATE + ", but is " + rate + ".");
    }
    p = rate;
    return this;
  }

  /// The number of bits.
  public Sizing m(long bits) {
    BloomTheory.checkShape(bits, 1);
    m = bits;
    return this;
  }

  /// The bits that each key sets.
  public Sizing k(int bitsSet) {
    BloomTheory.checkShape(1, bitsSet);
    k = bitsSet;
    return this;
  }

  /// Finds the smallest m, the largest n or the best k, whichever are missing.
  public Solution solve() {
    if (n != null && m != null) {
      var solution = at(n, m, k == null ? BloomTheory.bestK(m, n) : k);
      if (p != null && solution.rate > p) {
        throw new IllegalArgumentException(
            "A rate of %s cannot be met: the best is %s. Leave out m to have it chosen."
                .formatted(p, solution));
      }
      return solution;
    }
    if (n != null && p != null) {
      return fewestBits(n, p);
    }
    if (m != null && p != null) {
      return mostKeys(m, p);
    }
    throw new IllegalArgumentException(
        "Give at least two of n (keys), p (rate) and m (bits); k is optional.");
  }

  private static Solution at(long n, long m, int k) {
    return new Solution(n, m, k, BloomTheory.exactRate(m, n, k));
  }

  /// The candidates for k, best guess first. The exact rate never favours a k above the usual one.
  private int[] candidates(double rate) {
    int usual = (int) Math.ceil(BloomTheory.lowerBoundBitsPerKey(rate));
    return k == null ? IntStream.iterate(usual, i -> i > 0, i -> i - 1).toArray() : new int[] {k};
  }

  /// The bits a key at which the usual formula gives `rate`. The exact rate needs at least these.
  private static double leastBitsPerKey(double rate, int k) {
    return -k / Math.log1p(-Math.pow(rate, 1.0 / k));
  }

  private Solution fewestBits(long n, double rate) {
    Solution best = null;
    for (int k : candidates(rate)) {
      long least = (long) ((double) n * leastBitsPerKey(rate, k));
      if (least < BloomTheory.MAX_COUNT / 2 && (best == null || least <= best.m)) {
        long m =
            firstPassing(Math.max(1, least), bits -> BloomTheory.exactRate(bits, n, k) <= rate);
        best = best == null || m < best.m ? at(n, m, k) : best;
      }
    }
    if (best == null) {
      throw new IllegalArgumentException(
          "%s at a rate of %s need over 2^52 bits. Allow a higher rate or k."
              .formatted(Quantities.count(n, "key"), rate));
    }
    return best;
  }

  private Solution mostKeys(long m, double rate) {
    Solution best = null;
    for (int k : candidates(rate)) {
      long most = (long) ((double) m / leastBitsPerKey(rate, k)) + 1;
      if (best == null || most >= best.n) {
        long n =
            most
                - firstPassing(
                    0, fewer -> fewer >= most || BloomTheory.exactRate(m, most - fewer, k) <= rate);
        best = n > 0 && (best == null || n > best.n) ? at(n, m, k) : best;
      }
    }
    if (best == null) {
      throw new IllegalArgumentException(
          "%s cannot hold even one key at a rate of %s. Raise m."
              .formatted(Quantities.count(m, "bit"), rate));
    }
    return best;
  }

  /// The first number from `least` up that passes a test which all larger ones pass too.
  private static long firstPassing(long least, LongPredicate passes) {
    long low = least;
    long high = least;
    for (long step = 1; !passes.test(high); step *= 2) {
      low = high + 1;
      high += step;
    }
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (passes.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }

  /// The bits that a [BlockedBloomFilter] needs, by its own formula.
  public static long blockedBits(long keys, double rate) {
    checkReachable(keys, rate);
    if (BloomTheory.blockedRate(BloomTheory.MAX_COUNT / 4, keys) > rate || rate < 1e-9) {
      throw new IllegalArgumentException(
          "A blocked filter cannot reach a rate of "
              + rate
              + "; its limit is 1e-9. Use a BloomFilter.");
    }
    int bits = BlockedBloomFilter.BLOCK_BITS;
    return bits * firstPassing(1, blocks -> BloomTheory.blockedRate(bits * blocks, keys) <= rate);
  }

  static Solution forFilter(long keys, double rate) {
    checkReachable(keys, rate);
    return given().n(keys).p(rate).solve();
  }

  /// Keys with the same 64-bit hash cannot be told apart, which puts a floor under the rate.
  static void checkReachable(long keys, double rate) {
    BloomTheory.checkCount("The capacity", keys, 1);
    BloomTheory.checkRate(rate);
    double lowest = (double) keys * 0x1p-58;
    if (rate < lowest) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "A rate of %s is out of reach: with 64-bit hashes the lowest for %s is %.1e. Use an exact set.",
              rate,
              Quantities.count(keys, "key"),
              lowest));
    }
  }

  @Override
  public String toString() {
    return "Sizing, not yet solved: call solve()";
  }
}
