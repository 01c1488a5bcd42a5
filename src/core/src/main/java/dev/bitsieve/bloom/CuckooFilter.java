package dev.bitsieve.bloom;

import static dev.bitsieve.bloom.internal.table.CuckooLayout.SLOTS_EACH;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.table.CuckooLayout;
import dev.bitsieve.bloom.internal.table.CuckooTable;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Pieces;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A cuckoo filter (Fan and others, 2014): keys can be removed, at about 10.5 bits each for 1%.
///
/// Each key leaves a fingerprint in one of its two buckets, and moves others to their second bucket
/// if both are taken. At its capacity it is 95% full. A little past that it refuses a key with
/// [Full], and loses none.
///
/// Every add stores a copy and every remove takes one away, so a key can be added at most eight
/// times; [#of] stores a repeated key once. **Removing a key that was never added can lose another
/// key**, if it happens to match. Not safe for concurrent changes.
public final class CuckooFilter extends MutableFilter {
  private static final int MAX_PIECE_BITS = 10;

  private final CuckooTable table;
  private final CuckooLayout layout;
  private final long capacity;

  /// There is no room for a key. The filter still holds all that it held.
  public static final class Full extends BitsieveException {
    Full(String message) {
      super(message);
    }
  }

  CuckooFilter(CuckooLayout layout, long capacity, KeyHasher hasher) {
    super(hasher);
    this.layout = layout;
    this.capacity = capacity;
    table = new CuckooTable(layout);
  }

  /// The smallest filter whose false positive rate is at most `rate` with `keys` keys in it.
  public static CuckooFilter forCapacity(long keys, double rate) {
    return forCapacity(keys, rate, 0);
  }

  public static CuckooFilter forCapacity(long keys, double rate, long seed) {
    Sizing.checkReachable(keys, rate);
    return new CuckooFilter(
        CuckooLayout.forRate(keys, rate), keys, new KeyHasher(Hashing.DEFAULT, seed));
  }

  /// A filter that holds each different one of `keys` once, and is sized for just those.
  public static CuckooFilter of(Keys keys, double rate) {
    return Building.byDefault(0, Resources.defaults(), building -> of(keys, rate, 1, building));
  }

  static CuckooFilter of(Keys keys, double rate, long leastCapacity, Building building) {
    CuckooLayout.forRate(leastCapacity, BloomTheory.checkRate(rate)); // to fail before the work
    var resources = building.resources();
    try (var hashes = building.hashesOf(keys)) {
      long count = hashes.settle(resources);
      long capacity = Math.max(leastCapacity, count);
      resources.require(CuckooLayout.forRate(capacity, rate).bits() / 8, "This filter");
      var filter = forCapacity(capacity, rate, building.seed());
      filter.adoptKeysOf(keys, count);
      // Sorted hashes come shard by shard, so only threads at the two ends of a range can meet.
      var locks = Stream.generate(Object::new).limit(filter.layout.shards()).toList();
      hashes.drain(
          "Adding keys",
          9,
          resources,
          () -> (_, sorted, from, to) -> filter.insertSorted(sorted, from, to, locks));
      return filter;
    }
  }

  private void insertSorted(long[] hashes, int from, int to, List<Object> locks) {
    for (int at = from; at < to; ) {
      long shard = table.entry(hashes[at]) >>> CuckooTable.SHARD_SHIFT;
      synchronized (locks.get((int) shard)) {
        for (long entry;
            at < to && (entry = table.entry(hashes[at])) >>> CuckooTable.SHARD_SHIFT == shard;
            at++) {
          insertEntry(entry);
        }
      }
    }
  }

  public static CuckooFilter load(Path file) {
    return load(file, CuckooFilter.class);
  }

  /// The keys that it was sized for.
  public long capacity() {
    return capacity;
  }

  public int fingerprintBits() {
    return layout.fingerprintBits();
  }

  /// Removes a key that was added. Returns false, and changes nothing, if it is certainly absent.
  public boolean remove(long key) {
    return removeHash(hashOf(key));
  }

  public boolean remove(double key) {
    return removeHash(hashOf(key));
  }

  public boolean remove(String key) {
    return removeHash(hasher.hash(bytesOf(key)));
  }

  public boolean remove(byte[] key) {
    return removeHash(hasher.hash(bytesOf(key)));
  }

  public boolean remove(UUID key) {
    return removeHash(hasher.hash(bytesOf(key)));
  }

  private boolean removeHash(long hash) {
    return table.remove(table.entry(hash));
  }

  @Override
  void insertHash(long hash) {
    insertEntry(table.entry(hash));
  }

  private void insertEntry(long entry) {
    if (!table.insert(entry)) {
      throw new Full(
          slotsOf(entry).allMatch(slot -> table.get(slot) == CuckooTable.fingerprintOf(entry))
              ? "A cuckoo filter stores a copy at every add, and has room for eight of a key. Drop the repeats first, as CuckooFilter.of(keys, rate) does."
              : "This cuckoo filter is full: it was made for %s, and every add takes a slot, even of a repeated key. It has lost none. Remove some, or build a larger one."
                  .formatted(Quantities.count(capacity, "key")));
    }
  }

  @Override
  InputSummary load(Keys keys, Resources resources) {
    if (layout.shards() == 1 || keys.estimatedCount() < FEW_KEYS) {
      return keys.read("Adding", resources.withThreads(1), () -> this::insert);
    }
    int shardsShift =
        Math.max(0, 32 - Integer.numberOfLeadingZeros(layout.shards()) - MAX_PIECE_BITS);
    return stage(
        "Adding",
        keys,
        resources.withMemory(Math.max(1, resources.memory() - bits() / 8)),
        MemorySegment.ofArray(table.words).asSlice(0, bits() / 8),
        ((long) CuckooLayout.SHARD_BUCKETS * SLOTS_EACH * fingerprintBits() / 8) << shardsShift,
        (batch, stage) -> {
          toEntries(batch);
          stage.putAllWhole(batch.hashes, batch.count, CuckooTable.SHARD_SHIFT + shardsShift);
        },
        (_, halves, count) -> {
          for (int i = 0; i < count; i += 2) {
            insertEntry(((long) halves[i] << 32) | Integer.toUnsignedLong(halves[i + 1]));
          }
        });
  }

  private void toEntries(KeyBatch batch) {
    batch.hash(hasher);
    long[] hashes = batch.hashes;
    for (int i = 0; i < batch.count; i++) {
      hashes[i] = table.entry(hashes[i]);
    }
  }

  private void insert(KeyBatch batch) {
    toEntries(batch);
    for (int i = 0; i < batch.count; i++) {
      insertEntry(batch.hashes[i]);
    }
  }

  @Override
  void mergeSameType(MutableFilter other) {
    var theirs = (CuckooFilter) other;
    requireSame("slots", layout.slots(), theirs.layout.slots());
    requireSame("fingerprint size", fingerprintBits(), theirs.fingerprintBits());
    requireSameKeys(theirs);
    adoptKeysOf(theirs);
    new Pieces(layout.slots(), 1 << 16)
        .forEach((from, length) ->
            LongStream.range(from, from + length)
                .filter(slot -> theirs.table.get(slot) != 0)
                .forEach(slot -> insertEntry(theirs.table.entryAt(slot))));
  }

  @Override
  boolean testHash(long hash) {
    return table.contains(table.entry(hash));
  }

  @Override
  int matchHashes(KeyBatch batch) {
    table.test(batch);
    return batch.listPassed();
  }

  private LongStream slotsOf(long entry) {
    return LongStream.of(table.first(entry), table.second(entry))
        .flatMap(bucket -> LongStream.range(SLOTS_EACH * bucket, SLOTS_EACH * (bucket + 1)));
  }

  @Override
  Lookup lookup(long hash) {
    long entry = table.entry(hash);
    var held = slotsOf(entry).mapToObj(table::get).toList();
    return new Lookup.Buckets(
        layout.buckets(),
        CuckooTable.fingerprintOf(entry),
        List.of(
            new Lookup.Bucket(table.first(entry), held.subList(0, SLOTS_EACH)),
            new Lookup.Bucket(table.second(entry), held.subList(SLOTS_EACH, held.size()))));
  }

  @Override
  Explanation explainHash(String key, long hash) {
    long entry = table.entry(hash);
    long fingerprint = CuckooTable.fingerprintOf(entry);
    var holder = slotsOf(entry).filter(slot -> table.get(slot) == fingerprint).findFirst();
    var reason =
        holder.isPresent()
            ? "its fingerprint, %d, is in slot %d".formatted(fingerprint, holder.getAsLong())
            : "its fingerprint, %d, is in neither bucket %d nor %d"
                .formatted(fingerprint, table.first(entry), table.second(entry));
    return new Explanation(this, key, slotsOf(entry).toArray(), holder.isPresent(), reason);
  }

  @Override
  public FilterType type() {
    return FilterType.CUCKOO;
  }

  @Override
  public List<Figure> figures() {
    return List.of(
        new Figure("Slots", Quantities.count(layout.slots())),
        new Figure("Fingerprint", Quantities.count(fingerprintBits(), "bit")),
        new Figure("Capacity", Quantities.count(capacity, "key")));
  }

  @Override
  public long bits() {
    return layout.bits();
  }

  /// Its slots.
  @Override
  public long places() {
    return layout.slots();
  }

  @Override
  public long countSet(long from, long to) {
    Objects.checkFromToIndex(from, to, places());
    return table.countUsed(from, to);
  }

  /// Exactly its fingerprints, so a key that was added twice counts twice.
  @Override
  public double estimatedKeys() {
    return (double) countSet(0, places());
  }

  @Override
  public double currentRate() {
    return layout.rate(countSet(0, places()));
  }

  /// Never: it refuses keys instead.
  @Override
  public boolean isOverfull() {
    return false;
  }

  @Override
  void writeTable(SavedWriter out) {
    out.number(capacity).number(fingerprintBits()).number(layout.buckets()).words(table.words);
  }

  static CuckooFilter read(SavedReader in, KeyHasher hasher) {
    long capacity = in.number("capacity", 1, CuckooLayout.MAX_KEYS);
    int bits =
        (int)
            in.number(
                "fingerprint size",
                CuckooLayout.MIN_FINGERPRINT_BITS,
                CuckooLayout.MAX_FINGERPRINT_BITS);
    int buckets =
        (int) in.cells("number of buckets", 2, CuckooLayout.MAX_BUCKETS, SLOTS_EACH * bits);
    in.require(buckets % 2 == 0, "its number of buckets is odd");
    var filter = new CuckooFilter(new CuckooLayout(buckets, bits), capacity, hasher);
    in.words(filter.table.words, filter.bits() + 64);
    return filter;
  }
}
