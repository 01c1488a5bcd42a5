package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sweep.Entrant;
import dev.bitsieve.sweep.KeyHash;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;

/// Something whose false positive rate a sweep measures.
public sealed interface Contender {
  String name();

  /// The type by which it is sized, and whose theory it is held against.
  default FilterType type() {
    return FilterType.CLASSIC;
  }

  /// Whether a new seed gives the same keys new luck. If not, repeating them proves nothing more.
  default boolean isSeeded() {
    return false;
  }

  default int maxK() {
    return BloomTheory.MAX_K;
  }

  Specimen build(Setting setting, Keys keys, Building building);

  /// One filter that was built.
  ///
  /// @param impliedRate the rate that its own bits imply, or NaN if they cannot be seen
  record Specimen(
      ToLongBiFunction<Keys, Resources> countMatches, long bits, DoubleSupplier impliedRate) {}

  /// One of this library's filters.
  record Own(FilterType type, Hashing hashing) implements Contender {
    @Override
    public String name() {
      return hashing == Hashing.DEFAULT ? type.toString() : type + "/" + hashing;
    }

    @Override
    public boolean isSeeded() {
      return hashing == Hashing.DEFAULT || hashing == Hashing.DOUBLE;
    }

    @Override
    public int maxK() {
      return hashing == Hashing.TEXTBOOK ? 3 : BloomTheory.MAX_K;
    }

    @Override
    public Specimen build(Setting setting, Keys keys, Building building) {
      var filter =
          hashing == Hashing.DEFAULT
              ? type.build(setting.shape(), keys, building)
              : hashed(setting, keys, building);
      return new Specimen(filter::countMatches, filter.bits(), filter::currentRate);
    }

    private Filter hashed(Setting setting, Keys keys, Building building) {
      var filter =
          BloomFilter.of(setting.shape().m(), setting.shape().k(), hashing, building.seed());
      filter.addAll(keys, building.resources());
      return filter;
    }
  }

  /// A classic filter on a user's hash functions.
  record UsersHash(String name, KeyHash hash) implements Contender {
    @Override
    public Specimen build(Setting setting, Keys keys, Building building) {
      long m = setting.shape().m();
      int k = setting.shape().k();
      var bits = Bitmap.ofSize(m);
      keys.forEach(
          building.resources().withThreads(1),
          key -> {
            for (int i = 0; i < k; i++) {
              bits.add(Math.floorMod(hash.hash(key, i), m));
            }
          });
      Predicate<byte[]> mightContain =
          key -> {
            int i = 0;
            while (i < k && bits.contains(Math.floorMod(hash.hash(key, i), m))) {
              i++;
            }
            return i == k;
          };
      return new Specimen(
          (probes, resources) -> count(probes, resources, mightContain),
          m,
          () -> Math.pow((double) bits.count() / (double) m, k));
    }
  }

  /// Another library's filter.
  record Foreign(String name, Entrant entrant) implements Contender {
    @Override
    public Specimen build(Setting setting, Keys keys, Building building) {
      var shape = setting.shape();
      double rate = setting.size().rate() > 0 ? setting.size().rate() : shape.rate();
      var built = entrant.build(new Entrant.Trial(shape.n(), shape.m(), shape.k(), rate, keys));
      if (built.bytes() < 1) {
        throw new IllegalArgumentException(
            "The entrant %s gives its size as %d bytes. State the memory that it takes."
                .formatted(name, built.bytes()));
      }
      return new Specimen(
          (probes, resources) -> count(probes, resources.withThreads(1), built.mightContain()),
          8 * built.bytes(),
          () -> Double.NaN);
    }
  }

  private static long count(Keys keys, Resources resources, Predicate<byte[]> test) {
    var matches = new LongAdder();
    keys.forEach(
        resources,
        key -> {
          if (test.test(key)) {
            matches.increment();
          }
        });
    return matches.sum();
  }
}
