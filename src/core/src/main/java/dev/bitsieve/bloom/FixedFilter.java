package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Caches;
import dev.bitsieve.support.Mix;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/// A filter with a fixed array of places, of which each key takes k.
public abstract sealed class FixedFilter extends MutableFilter
    permits BloomFilter, BlockedBloomFilter, CountingBloomFilter {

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

  @Override
  public final long places() {
    return m;
  }

  @Override
  public List<Figure> figures() {
    var figures = new ArrayList<Figure>();
    figures.add(new Figure(bits() == m ? "Bits, m" : "Counters, m", Quantities.count(m)));
    figures.add(new Figure("Hashes, k", Integer.toString(k)));
    if (hashing() != Hashing.DEFAULT) {
      figures.add(new Figure("Hashing", hashing().toString()));
    }
    return figures;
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
    double fill = fill();
    return fill == 0 ? 0 : Math.max(Double.MIN_VALUE, Math.pow(fill, k));
  }

  /// The margin keeps the noise of the estimate from raising a false alarm.
  @Override
  public final boolean isOverfull() {
    return estimatedKeys() > 1.05 * (double) capacity + 2 * Math.sqrt((double) capacity);
  }

  @Override
  final Explanation explainHash(String shown, long hash) {
    return explainPositions(shown, positionsOfHash(hash));
  }

  final Explanation explainPositions(String shown, long[] positions) {
    var place = bits() == m ? "bit" : "counter";
    var clear = LongStream.of(positions).filter(position -> isSet(position) == 0).findFirst();
    var reason =
        clear.isEmpty()
            ? "all its " + place + "s are set"
            : place + " " + clear.getAsLong() + " is 0";
    return new Explanation(this, shown, positions, clear.isEmpty(), reason);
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
    if (bytes <= mostBytesToFillDirectly(resources.threads())) {
      // A copy must be made and merged, which pays only for about a key to each cache line.
      int copies = Math.clamp(count / (1 + bytes / 64), 1, spare.threadsFor(bytes + (4 << 20)));
      return loadCopies(keys, resources.withThreads(copies));
    }
    return byPieces("Adding", keys, spare, this::apply);
  }

  /// While they all stay in the caches, beside the keys that stream past, threads do best with a
  /// copy each. Even one thread cannot count on more than a third of a cache that others share.
  private static long mostBytesToFillDirectly(int threads) {
    return Math.max(2 * Caches.OWN, Caches.SHARED / Math.max(3, 2L * threads - 1));
  }

  /// Whether most of it lies beyond the near caches, so that reading ahead pays.
  final boolean isFar() {
    return bits() / 8 > 6 * Caches.OWN;
  }

  /// Takes staged updates, for places whose high half is that of `start`.
  interface PieceWork {
    void accept(long start, int[] updates, int count);
  }

  final InputSummary byPieces(String verb, Keys keys, Resources spare, PieceWork work) {
    int bitsEach = (int) (bits() / m);
    int shift = PartitionedFill.shiftFor(m, bitsEach);
    return stage(
        verb,
        keys,
        spare,
        memory(),
        (1L << shift) * bitsEach / 8,
        (batch, stage) -> stage(batch, stage, shift),
        (piece, updates, size) ->
            work.accept(((long) piece << shift) & (-1L << 32), updates, size));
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

  /// Adds staged updates to places whose high half is that of `start`.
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
      readAhead(batch, left);
      probe(batch.positions, left, batch.passed);
      left = keepSurvivors(batch.hashes, batch.matches, batch.passed, left);
    }
    return left;
  }

  /// May bring the first `count` positions of the batch into the cache.
  void readAhead(KeyBatch batch, int count) {}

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

  /// Refuses a filter whose places do not mean the same as these.
  final void requireSameShape(FixedFilter other) {
    requireSame("m", m, other.m);
    requireSame("k", k, other.k);
    requireSameKeys(other);
  }

  /// A new filter with the keys of both.
  final <T extends FixedFilter> T unionInto(T empty, T other) {
    requireSameShape(other);
    for (var part : List.of(this, other)) {
      empty.adoptKeysOf(part);
      empty.absorb(part);
    }
    return empty;
  }

  @Override
  final void mergeSameType(MutableFilter other) {
    requireSameShape((FixedFilter) other);
    adoptKeysOf(other);
    absorb((FixedFilter) other);
  }

  final SavedWriter writeShape(SavedWriter out) {
    return out.number(m).number(k).number(capacity);
  }

  /// What [#writeShape] wrote.
  record SavedShape(long m, int k, long capacity) {
    static SavedShape read(SavedReader in, long maxM, int bitsEach, int maxK) {
      return new SavedShape(
          in.cells("m", 1, maxM, bitsEach),
          (int) in.number("k", 1, maxK),
          in.number("capacity", 0, Long.MAX_VALUE));
    }
  }
}
