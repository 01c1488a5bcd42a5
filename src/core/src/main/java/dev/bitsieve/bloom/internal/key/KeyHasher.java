package dev.bitsieve.bloom.internal.key;

import static com.dynatrace.hash4j.hashing.Hashing.murmur3_128;
import static com.dynatrace.hash4j.hashing.Hashing.rapidhashV3;
import static com.dynatrace.hash4j.hashing.Hashing.xxh64;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.support.Mix;

/// The one hashing step of all filters. Saved filters depend on every detail of it.
public final class KeyHasher {
  /// A multiplier with good spectral figures (Steele and Vigna, 2021), to remix between places.
  public static final long REMIX = 0xF1357AEA2E62A9C5L;

  public final Hashing hashing;
  public final long seed;
  private final long offset;
  private final Hasher64 ofBytes;

  public KeyHasher(Hashing hashing, long seed) {
    this.hashing = hashing;
    this.seed = seed;
    offset = Mix.random(seed, 0);
    ofBytes = hashing.isParquet() ? xxh64() : rapidhashV3(seed);
  }

  public long hash(long key) {
    return hashing == Hashing.DEFAULT ? Mix.mix(key + offset) : parquetHash(key);
  }

  private long parquetHash(long key) {
    return hashing == Hashing.PARQUET
        ? ofBytes.hashLongToLong(key)
        : ofBytes.hashIntToLong(int32(key));
  }

  /// Dropping the high half would make one key of two.
  private static int int32(long key) {
    if (key < Integer.MIN_VALUE || key > 0xFFFFFFFFL) {
      throw new IllegalArgumentException(
          "This filter holds 32-bit integers, signed or unsigned, and %d is not one. Use a filter of 64-bit integers."
              .formatted(key));
    }
    return (int) key;
  }

  public long hash(KeyBytes key) {
    return ofBytes.hashBytesToLong(key.bytes, key.start, key.length);
  }

  /// Replaces numbers by their hashes. One array and one index let the loop be vectorised.
  public void hashInPlace(long[] keys, int count) {
    if (hashing == Hashing.DEFAULT) {
      mixInPlace(keys, count, offset);
    } else {
      for (int i = 0; i < count; i++) {
        keys[i] = parquetHash(keys[i]);
      }
    }
  }

  private static void mixInPlace(long[] keys, int count, long offset) {
    for (int i = 0; i < count; i++) {
      keys[i] = Mix.mix(keys[i] + offset);
    }
  }

  /// The `k` places below `m` of a key, for the hashings that do not start from one 64-bit hash.
  public long[] positions(KeyBytes key, long m, int k) {
    long[] positions = key.positions;
    switch (hashing) {
      case DOUBLE -> {
        long hash = hash(key);
        long step = Mix.below(Mix.mix(hash), m);
        positions[0] = Mix.below(hash, m);
        for (int i = 1; i < k; i++) {
          long next = positions[i - 1] + step;
          positions[i] = next < m ? next : next - m;
        }
      }
      case GUAVA, GUAVA_INT32 -> {
        var hash =
            hashing == Hashing.GUAVA
                ? murmur3_128().hashBytesTo128Bits(key.bytes, key.start, key.length)
                : murmur3_128()
                    .hashStream()
                    .putInt(int32(Bytes.getLong(key.bytes, key.start)))
                    .get();
        for (int i = 0; i < k; i++) {
          positions[i] =
              ((hash.getLeastSignificantBits() + i * hash.getMostSignificantBits())
                      & Long.MAX_VALUE)
                  % m;
        }
      }
      case TEXTBOOK -> textbook(key, m);
      default -> throw new IllegalStateException(hashing + " hashing starts from one hash");
    }
    return positions;
  }

  private static void textbook(KeyBytes key, long m) {
    long bkdr = 0;
    long djb = 5381;
    long ap = 0;
    for (int i = 0; i < key.length; i++) {
      long c = key.bytes[key.start + i] & 0xFF;
      bkdr = 31 * bkdr + c;
      djb = 33 * djb + c;
      ap ^= i % 2 == 0 ? (ap << 7) ^ c ^ (ap >>> 3) : ~((ap << 11) ^ c ^ (ap >>> 5));
    }
    key.positions[0] = Long.remainderUnsigned(bkdr, m);
    key.positions[1] = Long.remainderUnsigned(djb, m);
    key.positions[2] = Long.remainderUnsigned(ap, m);
  }
}
