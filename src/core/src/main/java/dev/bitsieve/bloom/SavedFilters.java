package dev.bitsieve.bloom;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The filters' part of the saved format.
final class SavedFilters {
  private SavedFilters() {}

  static SavedWriter writeHeader(SavedWriter out, SavedKind type, HashedFilter filter) {
    return out.kind(type)
        .number(filter.hashing().savedCode)
        .number(filter.seed())
        .number(code(filter.kind));
  }

  static int code(@Nullable KeyKind kind) {
    return kind == null ? 0 : kind.savedCode;
  }

  static Filter read(SavedReader in) {
    var type = in.kind("a filter", SavedFilters::isFilter);
    return type == SavedKind.ALLOW_LIST ? readAllowList(in) : readHashed(in, type);
  }

  private static boolean isFilter(SavedKind type) {
    return type != SavedKind.BITMAP && type != SavedKind.COUNTING_BITMAP;
  }

  private static AllowList readAllowList(SavedReader in) {
    var type =
        in.kind("a filter to wrap", inner -> isFilter(inner) && inner != SavedKind.ALLOW_LIST);
    var list = AllowList.over(readHashed(in, type));
    var kind = readKind(in);
    in.require(
        list.kind() == null || list.kind() == kind,
        "its list has another kind of key than its filter");
    for (long left = in.number("number of keys", 0, kind == null ? 0 : Integer.MAX_VALUE);
        left > 0;
        left--) {
      list.allow(requireNonNull(kind), KeyBytes.ofThread().set(in.bytes()));
    }
    return list;
  }

  private static @Nullable KeyKind readKind(SavedReader in) {
    long code = in.number("kind of key", 0, KeyKind.values().length);
    return Arrays.stream(KeyKind.values())
        .filter(kind -> kind.savedCode == code)
        .findAny()
        .orElse(null);
  }

  private static HashedFilter readHashed(SavedReader in, SavedKind type) {
    long code = in.number("hashing", 1, Hashing.values().length);
    var hashing =
        Arrays.stream(Hashing.values())
            .filter(known -> known.savedCode == code)
            .findAny()
            .orElseThrow();
    boolean suits =
        hashing == Hashing.DEFAULT
            || type
                == (hashing.isParquet() ? SavedKind.BLOCKED_BLOOM_FILTER : SavedKind.BLOOM_FILTER);
    in.require(suits, "its hashing does not suit its kind");
    var hasher = new KeyHasher(hashing, in.number());
    var kind = readKind(in);
    HashedFilter filter =
        switch (type) {
          case GROWING_FILTER -> readGrowing(in, hasher);
          case FUSE_FILTER -> readFuse(in, hasher);
          default -> readFixed(in, type, hasher);
        };
    filter.kind = kind;
    return filter;
  }

  private static FixedFilter readFixed(SavedReader in, SavedKind type, KeyHasher hasher) {
    int bitsEach = type == SavedKind.COUNTING_BLOOM_FILTER ? 4 : 1;
    long m = in.cells("m", 1, BlockedBloomFilter.MAX_BITS / bitsEach, bitsEach);
    int k = (int) in.number("k", 1, hasher.hashing == Hashing.TEXTBOOK ? 3 : BloomTheory.MAX_K);
    long capacity = in.number("capacity", 0, Long.MAX_VALUE);
    if (type == SavedKind.BLOOM_FILTER) {
      var filter = new BloomFilter(m, k, capacity, hasher, in.number("concurrency", 0, 1) == 1);
      in.words(filter.words, m);
      return filter;
    }
    if (type == SavedKind.COUNTING_BLOOM_FILTER) {
      var filter = new CountingBloomFilter(m, k, capacity, hasher);
      in.words(filter.words, 4 * m);
      return filter;
    }
    in.require(k == 8 && m % BlockedBloomFilter.BLOCK_BITS == 0, "it is not made of whole blocks");
    var filter = new BlockedBloomFilter(m, capacity, hasher);
    in.words(filter.memory());
    return filter;
  }

  private static GrowingFilter readGrowing(SavedReader in, KeyHasher hasher) {
    double rate = Double.longBitsToDouble(in.number());
    in.require(rate > 0 && rate < 1, "its rate is impossible");
    var filter = new GrowingFilter(rate, in.number("first capacity", 1, Words.MAX_BITS), hasher);
    long bitsLeft = in.number("room", 0, Words.MAX_BITS);
    for (long left = in.number("number of stages", 1, GrowingFilter.MAX_STAGES); left > 0; left--) {
      var type = in.kind("a stage", SavedKind.BLOOM_FILTER::equals);
      filter.append((BloomFilter) readHashed(in, type), bitsLeft);
    }
    return filter;
  }

  private static FuseFilter readFuse(SavedReader in, KeyHasher hasher) {
    long keys = in.number("number of keys", 0, FuseLayout.MAX_KEYS);
    long attempt = in.number();
    int fingerprintBits = (int) in.number("fingerprint size", 1, FuseFilter.MAX_FINGERPRINT_BITS);
    int length = (int) in.number("segment length", 1, FuseLayout.MAX_SEGMENT_LENGTH);
    int slots =
        (int)
            in.cells(
                "number of slots", Math.max(keys, 3L * length), Integer.MAX_VALUE, fingerprintBits);
    in.require(
        Integer.bitCount(length) == 1 && slots % length == 0, "it is not made of whole segments");
    var filter =
        new FuseFilter(new FuseLayout(length, slots / length - 2), fingerprintBits, keys, hasher);
    filter.attempt = attempt;
    in.words(filter.words, filter.bits() + 64);
    return filter;
  }
}
