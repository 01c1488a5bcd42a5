package dev.bitsieve.bloom;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Resources;

/// A filter to which keys can be added.
///
/// Not safe for concurrent adds, which could lose keys: [BloomFilter#concurrentCopy()] is the form
/// for that. The bulk forms use all cores by themselves.
public abstract sealed class MutableFilter extends HashedFilter permits FixedFilter, GrowingFilter {
  MutableFilter(KeyHasher hasher) {
    super(hasher);
  }

  public final void add(long key) {
    adopt(KeyKind.INTEGER);
    insert(key);
  }

  public final void add(double key) {
    adopt(KeyKind.DOUBLE);
    insert(KeyKind.bitsOf(key));
  }

  public final void add(String key) {
    adopt(KeyKind.TEXT);
    insert(KeyBytes.ofThread().set(key));
  }

  public final void add(byte[] key) {
    adopt(KeyKind.TEXT);
    insert(KeyBytes.ofThread().set(key));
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

  /// Adds keys on all cores. If it is stopped or fails, some of them have been added.
  public final InputSummary addAll(Keys keys) {
    return addAll(keys, Resources.defaults());
  }

  /// As [#addAll(Keys)], where the memory of `resources` includes the filter itself.
  public final InputSummary addAll(Keys keys, Resources resources) {
    resources.require(bits() / 8, "This filter");
    adopt(keys.kind);
    return load(keys, resources);
  }

  abstract InputSummary load(Keys keys, Resources resources);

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
