package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.key.KeyText;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.job.Resources;
import java.lang.foreign.MemorySegment;
import java.util.UUID;
import java.util.function.BiConsumer;

/// A filter to which keys can be added.
///
/// Not safe for concurrent adds, which could lose keys: [BloomFilter#concurrentCopy()] is the form
/// for that. The bulk forms use all cores by themselves.
public abstract sealed class MutableFilter extends HashedFilter
    permits FixedFilter, GrowingFilter, CuckooFilter {
  /// Fewer keys than this are not worth a second thread.
  static final long FEW_KEYS = 1 << 16;

  MutableFilter(KeyHasher hasher) {
    super(hasher);
  }

  /// Adds a key. The first fixes the kind of all the others.
  public final void add(long key) {
    adopt(KeyKind.INTEGER);
    insert(key);
  }

  public final void add(double key) {
    adopt(KeyKind.DOUBLE);
    insert(KeyText.bitsOf(key));
  }

  /// Adds a key, as its UTF-8 bytes.
  public final void add(String key) {
    adopt(KeyKind.TEXT);
    insert(bytesOf(key));
  }

  public final void add(byte[] key) {
    adopt(KeyKind.TEXT);
    insert(bytesOf(key));
  }

  public final void add(UUID key) {
    adopt(KeyKind.UUID);
    insert(bytesOf(key));
  }

  public final InputSummary addAll(long[] keys) {
    return addAll(Keys.of(keys));
  }

  public final InputSummary addAll(String[] keys) {
    return addAll(Keys.of(keys));
  }

  public final InputSummary addAll(Lines keys) {
    return addAll(Keys.of(keys));
  }

  public final InputSummary addAll(Integers keys) {
    return addAll(Keys.of(keys));
  }

  /// Adds keys on all cores. If it is stopped or fails, some of them have been added.
  public final InputSummary addAll(Keys keys) {
    return addAll(keys, Resources.defaults());
  }

  /// As [#addAll(Keys)], where the memory of `resources` includes the filter itself.
  public final InputSummary addAll(Keys keys, Resources resources) {
    resources.require(bits() / 8, "This filter");
    var alike = readAlike(keys);
    var theirs = alike.reading();
    synchronized (hasher) {
      if (reading == null && theirs != null) {
        if (kind == KeyKind.TEXT && theirs.rewritesKeys()) {
          throw new IllegalArgumentException(
              "This filter holds keys as they were given, so it cannot take keys that are read %s. Start a new filter."
                  .formatted(theirs));
        }
        reading = theirs;
      }
      adopt(keys.kind);
    }
    return load(alike, resources);
  }

  /// Adds all keys of `other`, which must have been made with the same type, size and seed.
  public final void merge(Filter other) {
    if (other instanceof AllowList) {
      throw new IllegalArgumentException(
          "An allow-list cannot be merged, since it may deny keys of the other filter. Merge its filter().");
    }
    requireSame("type", type(), other.type());
    if (this.equals(other)) {
      throw new IllegalArgumentException("A filter cannot be merged into itself.");
    }
    mergeSameType((MutableFilter) other);
  }

  abstract void mergeSameType(MutableFilter other);

  abstract InputSummary load(Keys keys, Resources resources);

  /// Lets `stager` turn all keys into updates, and gives them to `target` a piece of `table` at a
  /// time.
  static InputSummary stage(
      String verb,
      Keys keys,
      Resources spare,
      MemorySegment table,
      long pieceBytes,
      BiConsumer<KeyBatch, PartitionedFill.Stage> stager,
      PartitionedFill.Updates target) {
    var fill =
        PartitionedFill.of(
            table, pieceBytes, spare.withMemory(Math.ceilDiv(spare.memory(), 2)), target);
    return keys.read(
        verb,
        spare.withThreads(Math.min(fill.threads(), spare.threadsFor(8 << 20))),
        () ->
            new Keys.Sink() {
              private final PartitionedFill.Stage stage = fill.newStage();

              @Override
              public void accept(KeyBatch batch) {
                stager.accept(batch, stage);
              }

              @Override
              public void finish() {
                stage.finish();
              }
            });
  }

  void insert(long number) {
    insertHash(hasher.hash(number));
  }

  void insert(KeyBytes key) {
    insertHash(hasher.hash(key));
  }

  abstract void insertHash(long hash);

  final void adopt(KeyKind added) {
    if (kind != added) {
      synchronized (hasher) {
        requireKind(added);
        kind = added;
      }
    }
  }
}
