package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.table.RibbonLayer;
import dev.bitsieve.bloom.internal.table.RibbonTable;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// A bumped ribbon filter (Dillinger and others, 2022): built once from all its keys, in the least
/// space.
///
/// With fingerprints of f bits the rate is 2^-f, and from a million keys up it takes within 3% of f
/// bits a key, the least that any filter could. A lookup takes about twice as long as a
/// [FuseFilter]'s. It is built in shards, with eight bytes a key of memory or else of scratch.
public final class RibbonFilter extends StaticFilter {
  private final RibbonTable table;

  private RibbonFilter(RibbonTable table, int fingerprintBits, long keys, KeyHasher hasher) {
    super(fingerprintBits, keys, hasher);
    this.table = table;
  }

  /// A filter of `keys`, which may repeat, whose false positive rate is at most `rate`.
  public static RibbonFilter of(Keys keys, double rate) {
    return of(keys, rate, 0, Resources.defaults());
  }

  /// As [#of(Keys, double)], where the memory of `resources` includes the filter itself.
  public static RibbonFilter of(Keys keys, double rate, long seed, Resources resources) {
    return Building.byDefault(
        seed, resources, building -> of(keys, fingerprintBitsFor(rate), building));
  }

  static RibbonFilter of(Keys keys, int fingerprintBits, Building building) {
    var resources = building.resources();
    try (var hashes = building.hashesOf(keys)) {
      long count = hashes.settle(resources);
      long bytes = RibbonTable.expectedBits(count, fingerprintBits) / 8;
      resources.require(
          bytesToBuild(bytes), "Building a ribbon filter of " + Quantities.count(count, "key"));
      var spare = resources.withMemory(resources.memory() - bytes);
      var table = RibbonTable.build(hashes, count, fingerprintBits, spare, building.scratch());
      var filter = new RibbonFilter(table, fingerprintBits, count, building.hasher());
      filter.adoptKeysOf(keys, count);
      return filter;
    }
  }

  /// The least memory in which a filter of this size can be built.
  static long bytesToBuild(long bytes) {
    return bytes + bytes / 4 + (1 << 20);
  }

  public static RibbonFilter load(Path file) {
    return load(file, RibbonFilter.class);
  }

  @Override
  boolean testHash(long hash) {
    return table.contains(hash);
  }

  @Override
  int matchHashes(KeyBatch batch) {
    return table.match(batch);
  }

  @Override
  Lookup lookup(long hash) {
    return rowOf(hash).band();
  }

  private RibbonTable.Row rowOf(long hash) {
    return table
        .rowOf(hash)
        .orElse(
            new RibbonTable.Row(
                0, List.of(), 0, new Lookup.Band(0, 0, fingerprintBits, 1, 0, List.of())));
  }

  @Override
  Explanation explainHash(String key, long hash) {
    var row = rowOf(hash);
    return explainXor(
        key,
        row.bits().stream().mapToLong(Long::longValue).toArray(),
        "%d slots in layer %d".formatted(row.bits().size(), row.layer() + 1),
        row.band().fingerprint(),
        row.found());
  }

  @Override
  public FilterType type() {
    return FilterType.RIBBON;
  }

  @Override
  public List<Figure> figures() {
    return List.of(
        new Figure("Bits, m", Quantities.count(bits())),
        new Figure("Fingerprint", Quantities.count(fingerprintBits, "bit")),
        new Figure("Layers", Quantities.count(table.layers().size())));
  }

  @Override
  public long bits() {
    return table.bits();
  }

  /// The bits of its slots.
  @Override
  public long places() {
    return slots() * fingerprintBits;
  }

  @Override
  long slots() {
    return table.slots();
  }

  @Override
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, places());
    return table.countSet(from, to);
  }

  @Override
  void writeTable(SavedWriter out) {
    out.number(keys).number(fingerprintBits).number(table.layers().size());
    for (var layer : table.layers()) {
      out.number(layer.slotsEach).number(layer.slots()).words(layer.codes);
      out.words(MemorySegment.ofArray(layer.words).asSlice(0, layer.slots() / 8 * fingerprintBits));
    }
  }

  static RibbonFilter read(SavedReader in, KeyHasher hasher) {
    long keys = in.number("number of keys", 0, RibbonTable.MAX_KEYS);
    int bits = (int) in.number("fingerprint size", 1, MAX_FINGERPRINT_BITS);
    var layers = new ArrayList<RibbonLayer>();
    for (long left =
            in.number(
                "number of layers", Math.min(1, keys), keys == 0 ? 0 : RibbonTable.MAX_LAYERS);
        left > 0;
        left--) {
      int each = (int) in.number("shard size", RibbonLayer.BUCKET, RibbonLayer.MAX_SLOTS_EACH);
      long slots =
          in.cells("number of slots", each, (long) each << RibbonLayer.MAX_SHARD_BITS, bits);
      in.require(
          each % RibbonLayer.BUCKET == 0 && slots % each == 0 && Long.bitCount(slots / each) == 1,
          "it is not made of whole shards");
      var layer = new RibbonLayer(Long.numberOfTrailingZeros(slots / each), each, bits);
      in.words(layer.codes, 2 * slots / RibbonLayer.BUCKET);
      in.words(MemorySegment.ofArray(layer.words).asSlice(0, slots / 8 * bits));
      layers.add(layer);
    }
    var table = new RibbonTable(layers);
    in.require(keys <= table.slots(), "it has more keys than slots");
    return new RibbonFilter(table, bits, keys, hasher);
  }
}
