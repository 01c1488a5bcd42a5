package dev.bitsieve.bloom;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.internal.Mix;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.Resources;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// A filter with a fixed array of places, of which each key takes k.
public abstract sealed class FixedFilter extends MutableFilter
    permits BloomFilter, BlockedBloomFilter, CountingBloomFilter {
  /// Up to this size a filter stays in a core's cache, and threads do best with a copy each.
  private static final long CACHED_BYTES = 4 << 20;

  private static final long FEW_KEYS = 1 << 16;

  final long m;
  final int k;
  final long capacity;

  FixedFilter(long m, int k, long capacity, KeyHasher hasher) {
    super(hasher);
    this.m = m;
    this.k = k;
    this.capacity = capacity;
  }

  /// The number of places: bits, or counters.
  public final long m() {
    return m;
  }

  /// The places that each key takes.
  public final int k() {
    return k;
  }

  /// The keys that it was sized for or, if it was made from m and k, those that suit them.
  public final long capacity() {
    return capacity;
  }

  /// How many places from `from` up to `to` are in use.
  public abstract long countSet(long from, long to);

  @Override
  public double fill() {
    return (double) countSet(0, m) / (double) m;
  }

  @Override
  public double estimatedKeys() {
    return keysAt(fill());
  }

  double keysAt(double fill) {
    return fill == 1
        ? Double.POSITIVE_INFINITY
        : Math.max(0, Math.log1p(-fill) / (k * Math.log1p(-1.0 / (double) m)));
  }

  @Override
  public double currentRate() {
    return Math.pow(fill(), k);
  }

  /// The margin keeps the noise of the estimate from raising a false alarm.
  @Override
  public final boolean isOverfull() {
    return estimatedKeys() > 1.05 * (double) capacity + 2 * Math.sqrt((double) capacity);
  }

  /// The key's places, and the verdict that follows from them.
  public final Explanation explain(long key) {
    requireKind(KeyKind.INTEGER);
    return new Explanation(this, Long.toString(key), positions(key));
  }

  public final Explanation explain(double key) {
    requireKind(KeyKind.DOUBLE);
    return new Explanation(this, Double.toString(key), positions(KeyKind.bitsOf(key)));
  }

  public final Explanation explain(String key) {
    requireKind(KeyKind.TEXT);
    return new Explanation(this, '"' + key + '"', positions(KeyBytes.ofThread().set(key)));
  }

  public final Explanation explain(byte[] key) {
    requireKind(KeyKind.TEXT);
    return new Explanation(
        this, HexFormat.of().formatHex(key), positions(KeyBytes.ofThread().set(key)));
  }

  long[] positions(long number) {
    return positionsOfHash(hasher.hash(number));
  }

  long[] positions(KeyBytes key) {
    return positionsOfHash(hasher.hash(key));
  }

  long[] positionsOfHash(long hash) {
    return LongStream.iterate(hash, state -> state * KeyHasher.REMIX)
        .limit(k)
        .map(state -> Mix.below(state, m))
        .toArray();
  }

  @Override
  InputSummary load(Keys keys, Resources resources) {
    long bytes = memory().byteSize();
    long count = keys.estimatedCount();
    var spare = resources.withMemory(Math.max(1, resources.memory() - bytes));
    if (count < FEW_KEYS) {
      return keys.read("Adding", resources.withThreads(1), () -> this::insert);
    }
    if (bytes <= CACHED_BYTES) {
      return loadCopies(keys, resources.withThreads(spare.threadsFor(bytes + (4 << 20))));
    }
    return partitioned("Adding", keys, spare, this::apply);
  }

  /// Takes updates to places whose high half is that of `start`.
  interface Updates {
    void apply(long start, int[] updates, int count);
  }

  /// Gives `target` the staged updates of all keys, a piece of the filter at a time.
  final InputSummary partitioned(String verb, Keys keys, Resources spare, Updates target) {
    int bitsEach = (int) (bits() / m);
    int shift = PartitionedFill.shiftFor(m, bitsEach);
    var fill =
        PartitionedFill.of(
            memory(),
            (1L << shift) * bitsEach / 8,
            spare.withMemory(Math.ceilDiv(spare.memory(), 2)),
            (piece, updates, size) ->
                target.apply(((long) piece << shift) & (-1L << 32), updates, size));
    return keys.read(
        verb,
        spare.withThreads(Math.min(fill.threads(), spare.threadsFor(8 << 20))),
        () ->
            new Keys.Sink() {
              private final PartitionedFill.Stage stage = fill.newStage();

              @Override
              public void accept(KeyBatch batch) {
                stage(batch, stage, shift);
              }

              @Override
              public void finish() {
                stage.finish();
              }
            });
  }

  private InputSummary loadCopies(Keys keys, Resources resources) {
    var copies = new ConcurrentLinkedQueue<FixedFilter>();
    var originalTaken = new AtomicBoolean();
    var read =
        keys.read(
            "Adding",
            resources,
            () -> {
              if (!originalTaken.getAndSet(true)) {
                return this::insert;
              }
              var copy = emptyCopy();
              copies.add(copy);
              return copy::insert;
            });
    copies.forEach(this::absorb);
    return read;
  }

  /// The places as bytes.
  abstract MemorySegment memory();

  abstract FixedFilter emptyCopy();

  /// Adds the keys of a filter of the same type and shape.
  abstract void absorb(FixedFilter other);

  abstract void insert(KeyBatch batch);

  /// Queues the batch's updates for pieces of 2^shift places. By default an update is a place's low
  /// half.
  void stage(KeyBatch batch, PartitionedFill.Stage stage, int shift) {
    batch.hash(hasher);
    long remix = 1;
    for (int round = 0; round < k; round++, remix *= KeyHasher.REMIX) {
      Mix.below(batch.hashes, batch.count, remix, m, batch.positions);
      stage.putAll(batch.positions, batch.count, shift);
    }
  }

  /// Adds staged [Updates].
  abstract void apply(long start, int[] updates, int count);

  @Override
  boolean testHash(long hash) {
    long state = hash;
    for (int i = 0; i < k; i++, state *= KeyHasher.REMIX) {
      if (isSet(Mix.below(state, m)) == 0) {
        return false;
      }
    }
    return true;
  }

  /// Tests one place of every key that is left, then keeps the survivors for the next round.
  @Override
  int matchHashes(KeyBatch batch) {
    int left = batch.count;
    for (int i = 0; i < left; i++) {
      batch.matches[i] = i;
    }
    long remix = 1;
    for (int round = 0; round < k && left > 0; round++, remix *= KeyHasher.REMIX) {
      Mix.below(batch.hashes, left, remix, m, batch.positions);
      probe(batch.positions, left, batch.passed);
      left = keepSurvivors(batch.hashes, batch.matches, batch.passed, left);
    }
    return left;
  }

  final void probe(long[] positions, int count, int[] passed) {
    for (int i = 0; i < count; i++) {
      passed[i] = isSet(positions[i]);
    }
  }

  private static int keepSurvivors(long[] hashes, int[] keys, int[] passed, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      hashes[kept] = hashes[i];
      keys[kept] = keys[i];
      kept += passed[i];
    }
    return kept;
  }

  /// 1 or 0.
  abstract int isSet(long position);

  /// Refuses a filter whose places do not mean the same as these, and returns the kind of both.
  final @Nullable KeyKind requireSameShape(FixedFilter other) {
    requireSame("m", m, other.m);
    requireSame("k", k, other.k);
    requireSame("hashing", hashing(), other.hashing());
    requireSame("seed", seed(), other.seed());
    if (kind != null && other.kind != null) {
      requireSame("kind of key", kind.plural, other.kind.plural);
    }
    return kind == null ? other.kind : kind;
  }

  private static void requireSame(String field, Object ours, Object theirs) {
    if (!ours.equals(theirs)) {
      throw new IllegalArgumentException(
          "Cannot combine filters that differ in %s: %s and %s. Build both with the same %s."
              .formatted(field, ours, theirs, field));
    }
  }

  /// A new filter with the keys of both.
  final <T extends FixedFilter> T unionInto(T empty, T other) {
    empty.kind = requireSameShape(other);
    empty.absorb(this);
    empty.absorb(other);
    return empty;
  }

  final SavedWriter writeShape(SavedWriter out, SavedKind type) {
    return SavedFilters.writeHeader(out, type, this).number(m).number(k).number(capacity);
  }
}
