package dev.bitsieve.bloom;

import org.jspecify.annotations.Nullable;

/// A filter that knows its keys only by their hashes.
public abstract sealed class HashedFilter extends Filter permits MutableFilter, FuseFilter {
  final KeyHasher hasher;
  @Nullable KeyKind kind;

  HashedFilter(KeyHasher hasher) {
    this.hasher = hasher;
  }

  public final long seed() {
    return hasher.seed;
  }

  public final Hashing hashing() {
    return hasher.hashing;
  }

  @Override
  final @Nullable KeyKind kind() {
    return kind;
  }

  @Override
  boolean test(long number) {
    return testHash(hasher.hash(number));
  }

  @Override
  boolean test(KeyBytes key) {
    return testHash(hasher.hash(key));
  }

  @Override
  int match(KeyBatch batch) {
    batch.hash(hasher);
    return matchHashes(batch);
  }

  abstract boolean testHash(long hash);

  /// As [#match], for a batch that has been hashed.
  abstract int matchHashes(KeyBatch batch);
}
