package dev.bitsieve.bloom;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.key.KeyReading;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The filters' part of the saved format.
final class SavedFilters {
  private SavedFilters() {}

  static void write(SavedWriter out, HashedFilter filter) {
    out.kind(filter.type().savedKind)
        .number(filter.hashing().savedCode)
        .number(filter.seed())
        .number(code(filter.kind))
        .number(filter.reading == null ? 0 : filter.reading.flags());
    filter.writeTable(out);
  }

  static int code(@Nullable KeyKind kind) {
    return kind == null ? 0 : kind.savedCode;
  }

  static Filter read(SavedReader in) {
    var type = in.kind("a filter", SavedFilters::isFilter);
    return type == SavedKind.ALLOW_LIST ? readAllowList(in) : readHashed(in, type);
  }

  private static boolean isFilter(SavedKind type) {
    return type == SavedKind.ALLOW_LIST || typeSavedAs(type).isPresent();
  }

  private static Optional<FilterType> typeSavedAs(SavedKind saved) {
    return Arrays.stream(FilterType.values()).filter(type -> type.savedKind == saved).findAny();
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

  static HashedFilter readHashed(SavedReader in, SavedKind type) {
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
    in.require(
        hashing != Hashing.GUAVA_INT32 || kind == KeyKind.INTEGER,
        "its keys do not suit its hashing");
    long flags = in.flags("way of reading keys", 2, KeyReading.KNOWN_FLAGS);
    var filter = typeSavedAs(type).orElseThrow().read(in, hasher);
    filter.kind = kind;
    filter.reading = KeyReading.ofFlags(flags);
    return filter;
  }
}
