package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Mix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;

/// A filter for an unknown number of keys, whose false positive rate stays below its target.
///
/// It is a chain of Bloom filters (Almeida and others, 2007). Each stage takes twice the keys of
/// the one before at 0.8 times its rate, so all the rates add up to the target. A stage is closed
/// by its set bits, so repeated keys cost nothing. It takes about 2 to 4 times the space of a
/// filter sized in advance. Not safe for concurrent adds.
public final class GrowingFilter extends MutableFilter {
  static final int MAX_STAGES = 48;

  static final long FIRST_CAPACITY = 1024;
  private static final double TIGHTENING = 0.8;

  final double rate;
  final long firstCapacity;
  final List<BloomFilter> stages = new CopyOnWriteArrayList<>();
  private long bitsLeft;

  /// The shape of a stage, and the most bits that it may set.
  record Stage(long capacity, long m, int k, long maxSetBits) {
    static Stage number(int number, long firstCapacity, double overallRate) {
      double rate = overallRate * (1 - TIGHTENING) * Math.pow(TIGHTENING, number);
      long capacity = firstCapacity << number;
      var size = Sizing.given().n(capacity).p(rate).solve();
      return new Stage(
          capacity,
          size.m(),
          size.k(),
          (long) ((double) size.m() * Math.pow(rate, 1.0 / size.k())));
    }
  }

  GrowingFilter(double rate, long firstCapacity, KeyHasher hasher) {
    super(hasher);
    this.rate = rate;
    this.firstCapacity = firstCapacity;
  }

  /// A filter that starts small and keeps its rate at or below `rate`.
  public static GrowingFilter withRate(double rate) {
    return withRate(rate, FIRST_CAPACITY, 0);
  }

  /// As [#withRate(double)], with a first stage for `firstCapacity` keys.
  public static GrowingFilter withRate(double rate, long firstCapacity, long seed) {
    Sizing.checkReachable(firstCapacity, rate);
    var filter = new GrowingFilter(rate, firstCapacity, new KeyHasher(Hashing.DEFAULT, seed));
    filter.grow();
    return filter;
  }

  public static GrowingFilter load(Path file) {
    return load(file, GrowingFilter.class);
  }

  /// The rate that it stays below.
  public double targetRate() {
    return rate;
  }

  public int stageCount() {
    return stages.size();
  }

  /// How many bits from `from` up to `to` are set, with the stages laid end to end.
  @Override
  public long countSet(long from, long to) {
    long count = 0;
    long start = 0;
    for (var stage : stages) {
      count +=
          stage.countSet(Math.clamp(from - start, 0, stage.m), Math.clamp(to - start, 0, stage.m));
      start += stage.m;
    }
    return count;
  }

  private void grow() {
    var shape = Stage.number(stages.size(), firstCapacity, rate);
    append(new BloomFilter(shape.m, shape.k, shape.capacity, hasher, false), shape.maxSetBits);
  }

  void append(BloomFilter stage, long bitsLeft) {
    stages.add(stage);
    this.bitsLeft = bitsLeft;
  }

  /// Each stage gets a hash of its own, so that stages err independently.
  private static long forStage(long hash, int stage) {
    return Mix.random(hash, stage);
  }

  @Override
  void insertHash(long hash) {
    if (!testHash(hash)) {
      while (bitsLeft < stages.getLast().k) {
        grow();
      }
      bitsLeft -= stages.getLast().insertCountingBits(forStage(hash, stages.size() - 1));
    }
  }

  @Override
  boolean testHash(long hash) {
    for (int stage = stages.size() - 1; stage >= 0; stage--) {
      if (stages.get(stage).testHash(forStage(hash, stage))) {
        return true;
      }
    }
    return false;
  }

  @Override
  int matchHashes(KeyBatch batch) {
    return match(batch, 0, stages.size());
  }

  private int match(KeyBatch batch, int fromStage, int toStage) {
    long[] hashes = batch.hashes.clone();
    var found = new boolean[batch.count];
    for (int stage = fromStage; stage < toStage; stage++) {
      for (int i = 0; i < batch.count; i++) {
        batch.hashes[i] = forStage(hashes[i], stage);
      }
      for (int i = stages.get(stage).matchHashes(batch) - 1; i >= 0; i--) {
        found[batch.matches[i]] = true;
      }
    }
    System.arraycopy(hashes, 0, batch.hashes, 0, batch.count);
    return batch.list(i -> found[i]);
  }

  /// Threads ask the closed stages at once, but take turns to add, since any key may start a new
  /// one.
  @Override
  InputSummary load(Keys keys, Resources resources) {
    return keys.read(
        "Adding",
        resources,
        () ->
            batch -> {
              batch.hash(hasher);
              int closed = stages.size() - 1;
              match(batch, 0, closed);
              dropPassed(batch);
              synchronized (hasher) {
                insertHashes(batch, closed);
              }
            });
  }

  private static void dropPassed(KeyBatch batch) {
    int left = 0;
    for (int i = 0; i < batch.count; i++) {
      batch.hashes[left] = batch.hashes[i];
      left += 1 - batch.passed[i];
    }
    batch.count = left;
  }

  private void insertHashes(KeyBatch batch, int firstUnasked) {
    match(batch, firstUnasked, stages.size());
    int stage = stages.size() - 1;
    var last = stages.getLast();
    for (int i = 0; i < batch.count; i++) {
      if (batch.passed[i] == 0) {
        if (stage == stages.size() - 1 && bitsLeft >= last.k) {
          bitsLeft -= last.insertCountingBits(forStage(batch.hashes[i], stage));
        } else {
          insertHash(batch.hashes[i]);
        }
      }
    }
  }

  @Override
  public FilterType type() {
    return FilterType.GROWING;
  }

  @Override
  public long bits() {
    return stages.stream().mapToLong(BloomFilter::bits).sum();
  }

  @Override
  public List<Figure> figures() {
    return List.of(
        new Figure("Bits, m", Quantities.count(bits())),
        new Figure("Stages", Quantities.count(stageCount())),
        new Figure("Target rate", Quantities.rate(rate)));
  }

  @Override
  Lookup.Stages lookup(long hash) {
    var asked = new ArrayList<Lookup.Stage>();
    long bits = 0;
    for (var stage : stages) {
      long start = bits;
      var own = LongStream.of(stage.positionsOfHash(forStage(hash, asked.size())));
      asked.add(
          new Lookup.Stage(stage.m, stage.capacity, own.mapToObj(bit -> start + bit).toList()));
      bits += stage.m;
    }
    return new Lookup.Stages(asked);
  }

  @Override
  Explanation explainHash(String shown, long hash) {
    var positions =
        lookup(hash).stages().stream()
            .flatMap(stage -> stage.positions().stream())
            .mapToLong(Long::longValue);
    int holder = stages.size() - 1;
    while (holder >= 0 && !stages.get(holder).testHash(forStage(hash, holder))) {
      holder--;
    }
    var reason =
        holder < 0
            ? "every stage has a clear bit for it"
            : "all its bits in stage " + (holder + 1) + " are set";
    return new Explanation(this, shown, positions.toArray(), holder >= 0, reason);
  }

  @Override
  void mergeSameType(MutableFilter other) {
    throw new IllegalArgumentException(
        "Growing filters cannot be merged, since their stages would pass their rates. Build one from the keys of both.");
  }

  /// A key that an older stage mistook for its own left no trace, so each stage is scaled up.
  @Override
  public double estimatedKeys() {
    double keys = 0;
    double passes = 1;
    for (var stage : stages) {
      keys += stage.estimatedKeys() / passes;
      passes *= 1 - stage.currentRate();
    }
    return keys;
  }

  @Override
  public double currentRate() {
    return -Math.expm1(
        stages.stream().mapToDouble(stage -> Math.log1p(-stage.currentRate())).sum());
  }

  /// Never: it grows instead.
  @Override
  public boolean isOverfull() {
    return false;
  }

  @Override
  void writeTable(SavedWriter out) {
    out.number(Double.doubleToLongBits(rate))
        .number(firstCapacity)
        .number(bitsLeft)
        .number(stages.size());
    stages.forEach(stage -> stage.write(out));
  }

  static GrowingFilter read(SavedReader in, KeyHasher hasher) {
    double rate = Double.longBitsToDouble(in.number());
    in.require(rate > 0 && rate < 1, "its rate is impossible");
    var filter = new GrowingFilter(rate, in.number("first capacity", 1, Words.MAX_BITS), hasher);
    long bitsLeft = in.number("room", 0, Words.MAX_BITS);
    for (long left = in.number("number of stages", 1, MAX_STAGES); left > 0; left--) {
      var type = in.kind("a stage", SavedKind.BLOOM_FILTER::equals);
      filter.append((BloomFilter) SavedFilters.readHashed(in, type), bitsLeft);
    }
    return filter;
  }
}
