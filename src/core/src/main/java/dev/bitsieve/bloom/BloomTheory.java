package dev.bitsieve.bloom;

import dev.bitsieve.job.Quantities;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/// The false positive rates that filters should have, given ideal hashing.
///
/// Throughout, m is the number of bits, n of different keys, and k of bits that a key sets.
public final class BloomTheory {
  /// The most bits that a key may set.
  public static final int MAX_K = 255;

  /// The most bits or keys in any formula.
  public static final long MAX_COUNT = 1L << 53;

  private static final double LN_2 = Math.log(2);
  private static final double TOO_SMALL_TO_COMPARE = 1e-280;

  private BloomTheory() {}

  /// The usual formula, (1 - e^(-kn/m))^k. It is always too low, and far too low for a small m.
  public static double approximateRate(long m, long n, int k) {
    check(m, n, k);
    return Math.pow(-Math.expm1(-(double) k * (double) n / (double) m), k);
  }

  /// The exact rate of a classic or counting filter, averaged over all sets of n keys.
  ///
  /// A probe's k throws name j different bits, and it matches if the keys' kn throws cover those.
  /// Both chances are sums of positive terms, so nothing cancels as it does in the closed form.
  public static double exactRate(long m, long n, int k) {
    check(m, n, k);
    double throwCount = (double) k * (double) n;
    if (throwCount / (double) m > 45) {
      return 1; // the chance of a clear bit is below what a double can tell from 0
    }
    int mostBits = (int) Math.min(k, m);
    double[] named = differentBits(m, k, mostBits);
    double[] covers =
        new double[mostHits(throwCount, (double) mostBits / (double) m, mostBits) + 1];
    Arrays.fill(covers, 1);
    double rate = 0;
    for (int j = 1; j <= mostBits; j++) {
      double[] coversJ = coverOneMore(covers, j);
      rate += named[j] * expect(throwCount, (double) j / (double) m, j, hits -> coversJ[hits]);
      covers = coversJ;
    }
    return Math.clamp(rate, n == 0 ? 0 : Double.MIN_VALUE, 1);
  }

  /// The chance that k throws into m bits name exactly j different ones, for each j.
  private static double[] differentBits(long m, int k, int most) {
    var chance = new double[most + 1];
    chance[0] = 1;
    for (int thrown = 0; thrown < k; thrown++) {
      for (int j = most; j > 0; j--) {
        chance[j] = (chance[j] * j + chance[j - 1] * (double) (m - j + 1)) / (double) m;
      }
      chance[0] = 0;
    }
    return chance;
  }

  /// From the chance that t throws cover j - 1 bits, for each t, the chance that they cover j.
  private static double[] coverOneMore(double[] fewer, int j) {
    var covers = new double[fewer.length];
    double missedOne = 1;
    for (int t = 1; t < covers.length; t++) {
      covers[t] = covers[t - 1] + fewer[t - 1] * missedOne;
      missedOne *= (j - 1.0) / j;
    }
    return covers;
  }

  /// The rate of a split-block filter: a block that holds i keys errs at (1 - (31/32)^i)^8.
  public static double blockedRate(long m, long n) {
    check(m, n, 8);
    double share = 1.0 / (double) Math.ceilDiv(m, BlockedBloomFilter.BLOCK_BITS);
    return (double) n * share > 2000
        ? 1
        : Math.min(
            1, expect((double) n, share, 1, keys -> Math.pow(1 - Math.pow(31.0 / 32, keys), 8)));
  }

  /// The rate of a fuse or ribbon filter with fingerprints of this many bits.
  public static double fuseRate(int fingerprintBits) {
    return Math.scalb(1.0, -fingerprintBits);
  }

  /// The exact rate of a [CuckooFilter] that holds `n` keys. A probe matches if any of them has
  /// both its fingerprint and its pair of buckets.
  public static double cuckooRate(long buckets, int fingerprintBits, long n) {
    double fingerprints = Math.scalb(1.0, fingerprintBits);
    double keysInPair = 2 / ((double) buckets * fingerprints);
    // The fingerprint 1 stands in for 0 too, so it is twice as common as the others.
    return -Math.expm1((double) n * Math.log1p(-keysInPair)) * (1 - 2 / fingerprints)
        - Math.expm1((double) n * Math.log1p(-2 * keysInPair)) * 2 / fingerprints;
  }

  /// The size, last k and rate that a [GrowingFilter] is expected to have after `n` keys.
  public static Sizing.Solution growing(double targetRate, long firstCapacity, long n) {
    long bits = 0;
    double passes = 1;
    double keysLeft = (double) n;
    for (int number = 0; ; number++) {
      var stage = GrowingFilter.Stage.number(number, firstCapacity, targetRate);
      bits += stage.m();
      // A stage closes within k bits of its limit, and gets only the keys that older ones pass.
      double fill = Math.max(0, (double) stage.maxSetBits() - 0.7 * stage.k()) / (double) stage.m();
      double keysToClose = Math.log1p(-fill) / (stage.k() * Math.log1p(-1.0 / (double) stage.m()));
      if (keysLeft * passes <= keysToClose) {
        double last = exactRate(stage.m(), Math.round(keysLeft * passes), stage.k());
        return new Sizing.Solution(n, bits, stage.k(), 1 - passes * (1 - last));
      }
      keysLeft -= keysToClose / passes;
      passes *= 1 - Math.pow(fill, stage.k());
    }
  }

  /// The k with the lowest exact rate.
  public static int bestK(long m, long n) {
    check(m, n, 1);
    int k = (int) Math.clamp(Math.ceil(LN_2 * (double) m / (double) Math.max(1, n)), 1, MAX_K);
    double rate = exactRate(m, n, k);
    if (n > 0 && rate < TOO_SMALL_TO_COMPARE) {
      return k; // so few bits are set that more hashes would still help
    }
    for (double lower; k > 1 && (lower = exactRate(m, n, k - 1)) <= rate; k--) {
      rate = lower;
    }
    return k;
  }

  /// The fewest bits a key that any filter can have at this rate.
  public static double lowerBoundBitsPerKey(double rate) {
    checkRate(rate);
    return -Math.log(rate) / LN_2;
  }

  /// An upper bound, close when small, on the chance that any 4-bit counter is asked to pass 15.
  public static double counterOverflowChance(long m, long n, int k) {
    check(m, n, k);
    double throwCount = (double) k * (double) n;
    return throwCount / (double) m > 100
        ? 1
        : Math.min(
            1,
            (double) m
                * expect(
                    throwCount,
                    1.0 / (double) m,
                    16,
                    hits -> hits > CountingBloomFilter.FULL ? 1 : 0));
  }

  /// The keys for which k is the best choice: they set half of the bits.
  public static long naturalCapacity(long m, int k) {
    return Math.max(1, Math.round(LN_2 * (double) m / k));
  }

  /// The mean of `f`, which is 0 below `least`, over a binomial number of hits. Logarithms keep the
  /// first terms from underflow.
  private static double expect(double trials, double chance, int least, IntToDoubleFunction f) {
    if (chance >= 1) {
      return f.applyAsDouble((int) trials);
    }
    double logWeight = trials * Math.log1p(-chance);
    double sum = 0;
    for (int hits = 0, most = mostHits(trials, chance, least); hits <= most; hits++) {
      sum += Math.exp(logWeight) * f.applyAsDouble(hits);
      logWeight += Math.log((trials - hits) / (hits + 1) * chance / (1 - chance));
    }
    return sum;
  }

  /// Far enough into the tail, given that at least `least` hits are needed.
  private static int mostHits(double trials, double chance, int least) {
    double mean = trials * chance;
    return (int) Math.min(trials, least + mean + 12 * Math.sqrt(mean) + 30);
  }

  static void checkShape(long m, int k) {
    checkCount("m", m, 1);
    if (k < 1 || k > MAX_K) {
      throw new IllegalArgumentException("k must be from 1 to " + MAX_K + ", but is " + k + ".");
    }
  }

  static void checkCount(String name, long count, long least) {
    if (count < least || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "%s must be from %d to 2^53, but is %s.".formatted(name, least, Quantities.count(count)));
    }
  }

  static double checkRate(double rate) {
    if (!(rate > 0 && rate < 1)) {
      throw new IllegalArgumentException(
          "The false positive rate must be above 0 and below 1, but is "
              + rate
              + ". Write 1% as 0.01.");
    }
    return rate;
  }

  private static void check(long m, long n, int k) {
    checkShape(m, k);
    checkCount("n", n, 0);
  }
}
