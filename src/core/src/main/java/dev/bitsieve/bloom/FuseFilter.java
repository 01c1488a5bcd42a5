package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.table.FuseBuilder;
import dev.bitsieve.bloom.internal.table.FuseLayout;
import dev.bitsieve.bloom.internal.table.FuseTable;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/// A binary fuse filter: built once from all its keys, in little space and quick to ask.
///
/// A key matches if its three slots XOR to its fingerprint. With fingerprints of f bits the rate is
/// 2^-f, at about 1.13 f bits a key for large sets, where a Bloom filter needs 1.44 f. Building
/// takes about 32 bytes a key.
public final class FuseFilter extends StaticFilter {
  static final long BYTES_TO_BUILD_EACH = 32;

  private final FuseTable table;

  private FuseFilter(FuseTable table, long keys, KeyHasher hasher) {
    super(table.fingerprintBits, keys, hasher);
    this.table = table;
  }

  /// A filter of `keys`, which may repeat, whose false positive rate is at most `rate`.
  public static FuseFilter of(Keys keys, double rate) {
    return of(keys, rate, 0, Resources.defaults());
  }

  public static FuseFilter of(Keys keys, double rate, long seed, Resources resources) {
    return Building.byDefault(
        seed, resources, building -> of(keys, fingerprintBitsFor(rate), building));
  }

  static FuseFilter of(Keys keys, int fingerprintBits, Building building) {
    try (var hashes = building.hashesOf(keys)) {
      long count = hashes.settle(building.resources());
      var layout = FuseLayout.forKeys(count);
      long bytes = BYTES_TO_BUILD_EACH * count;
      var what =
          "Building a fuse filter of %s, unlike a ribbon filter,"
              .formatted(Quantities.count(count, "key"));
      building.resources().require(bytes, what);
      var table =
          Heap.allocate(
              bytes,
              () -> what,
              () -> FuseBuilder.build(hashes.takeAll(), layout, fingerprintBits));
      var filter = new FuseFilter(table, count, building.hasher());
      filter.adoptKeysOf(keys, count);
      return filter;
    }
  }

  public static FuseFilter load(Path file) {
    return load(file, FuseFilter.class);
  }

  @Override
  boolean testHash(long hash) {
    return keys > 0 && table.mismatch(FuseTable.rehash(hash, table.attempt)) == 0;
  }

  @Override
  int matchHashes(KeyBatch batch) {
    table.test(batch);
    return keys > 0 ? batch.listPassed() : 0;
  }

  @Override
  Lookup lookup(long keyHash) {
    long hash = FuseTable.rehash(keyHash, table.attempt);
    var three =
        IntStream.range(0, 3)
            .map(which -> table.layout.slot(hash, which))
            .mapToObj(slot -> new Lookup.Slot(slot, table.valueOf(slot)));
    return new Lookup.Segments(
        slots(),
        table.layout.segmentLength(),
        fingerprintBits,
        table.mismatch(hash, 0),
        three.toList());
  }

  @Override
  Explanation explainHash(String key, long keyHash) {
    long hash = FuseTable.rehash(keyHash, table.attempt);
    long[] bits =
        IntStream.range(0, 3)
            .mapToLong(which -> (long) table.layout.slot(hash, which) * fingerprintBits)
            .toArray();
    long fingerprint = table.mismatch(hash, 0);
    return explainXor(key, bits, "three slots", fingerprint, fingerprint ^ table.mismatch(hash));
  }

  @Override
  public FilterType type() {
    return FilterType.FUSE;
  }

  @Override
  public List<Figure> figures() {
    return List.of(
        new Figure("Bits, m", Quantities.count(bits())),
        new Figure("Fingerprint", Quantities.count(fingerprintBits, "bit")));
  }

  @Override
  public long bits() {
    return slots() * fingerprintBits;
  }

  @Override
  long slots() {
    return table.layout.slots();
  }

  @Override
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, bits());
    return Words.countBits(table.words, from, to);
  }

  @Override
  void writeTable(SavedWriter out) {
    out.number(keys)
        .number(table.attempt)
        .number(fingerprintBits)
        .number(table.layout.segmentLength())
        .number(slots())
        .words(table.words);
  }

  static FuseFilter read(SavedReader in, KeyHasher hasher) {
    long keys = in.number("number of keys", 0, FuseLayout.MAX_KEYS);
    long attempt = in.number("attempt", 0, Long.MAX_VALUE);
    int bits = (int) in.number("fingerprint size", 1, MAX_FINGERPRINT_BITS);
    int length = (int) in.number("segment length", 1, FuseLayout.MAX_SEGMENT_LENGTH);
    int slots =
        (int) in.cells("number of slots", Math.max(keys, 3L * length), Integer.MAX_VALUE, bits);
    in.require(
        Integer.bitCount(length) == 1 && slots % length == 0, "it is not made of whole segments");
    var table = new FuseTable(new FuseLayout(length, slots / length - 2), bits, attempt);
    in.words(table.words, (long) slots * bits + 64);
    return new FuseFilter(table, keys, hasher);
  }
}
