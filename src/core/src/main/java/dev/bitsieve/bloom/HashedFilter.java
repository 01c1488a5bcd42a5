package dev.bitsieve.bloom;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.bloom.internal.key.KeyReading;
import dev.bitsieve.bloom.internal.key.KeyText;
import dev.bitsieve.internal.SavedWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// A filter that knows its keys only by their hashes.
public abstract sealed class HashedFilter extends Filter permits MutableFilter, StaticFilter {
  final KeyHasher hasher;
  @Nullable KeyKind kind;
  @Nullable KeyReading reading;

  HashedFilter(KeyHasher hasher) {
    this.hasher = hasher;
    kind = hasher.hashing.takesOnlyIntegers() ? KeyKind.INTEGER : null;
  }

  public final long seed() {
    return hasher.seed;
  }

  public final Hashing hashing() {
    return hasher.hashing;
  }

  /// The key's places, and the verdict that follows from them.
  public final Explanation explain(long key) {
    requireKind(KeyKind.INTEGER);
    return explainNumber(Long.toString(key), key);
  }

  public final Explanation explain(double key) {
    requireKind(KeyKind.DOUBLE);
    return explainNumber(Double.toString(key), KeyText.bitsOf(key));
  }

  public final Explanation explain(String key) {
    return explainBytes('"' + key + '"', bytesOf(key));
  }

  public final Explanation explain(byte[] key) {
    return explainBytes(HexFormat.of().formatHex(key), bytesOf(key));
  }

  public final Explanation explain(UUID key) {
    return explainBytes(key.toString(), bytesOf(key));
  }

  Explanation explainNumber(String shown, long number) {
    long hash = hasher.hash(number);
    return explainHash(shown, hash).hashedAs(hash);
  }

  Explanation explainBytes(String shown, KeyBytes key) {
    long hash = hasher.hash(key);
    return explainHash(shown, hash).hashedAs(hash);
  }

  final Explanation explain(KeyBatch batch, int index, KeyKind kind) {
    var key = batch.key(index, KeyBytes.ofThread());
    var bytes = ByteBuffer.wrap(key.toArray());
    if (kind == KeyKind.TEXT) {
      return explainBytes(new String(bytes.array(), UTF_8), key);
    }
    if (kind == KeyKind.UUID) {
      return explainBytes(new UUID(bytes.getLong(), bytes.getLong()).toString(), key);
    }
    long number = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
    return explainNumber(
        kind == KeyKind.DOUBLE
            ? Double.toString(Double.longBitsToDouble(number))
            : Long.toString(number),
        number);
  }

  abstract Explanation explainHash(String shown, long hash);

  Lookup lookup(long hash) {
    return new Lookup.Scattered();
  }

  final long hashOf(long key) {
    requireKind(KeyKind.INTEGER);
    return hasher.hash(key);
  }

  final long hashOf(double key) {
    requireKind(KeyKind.DOUBLE);
    return hasher.hash(KeyText.bitsOf(key));
  }

  @Override
  final @Nullable KeyKind kind() {
    return kind;
  }

  @Override
  final @Nullable KeyReading reading() {
    return reading;
  }

  /// Refuses a filter in which the same key would have another hash.
  final void requireSameKeys(HashedFilter other) {
    requireSame("hashing", hashing(), other.hashing());
    requireSame("seed", seed(), other.seed());
    if (kind != null && other.kind != null) {
      requireSame("kind of key", kind.plural(), other.kind.plural());
      if ((reading != null && other.reading != null) || rewritesKeys() || other.rewritesKeys()) {
        requireSame("reading of keys", describeKeyForm(), other.describeKeyForm());
      }
    }
  }

  static void requireSame(String field, Object ours, Object theirs) {
    if (!ours.equals(theirs)) {
      throw new IllegalArgumentException(
          "Cannot combine filters that differ in %s: %s and %s. Build both with the same %s."
              .formatted(field, ours, theirs, field));
    }
  }

  /// Takes on what `other` knows of its keys, as they are about to come here.
  final void adoptKeysOf(HashedFilter other) {
    kind = kind == null ? other.kind : kind;
    reading = reading == null ? other.reading : reading;
  }

  /// Likewise for a new filter of `count` of these keys.
  final void adoptKeysOf(Keys keys, long count) {
    kind = count > 0 ? keys.kind() : null;
    reading = keys.reading();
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

  @Override
  final void write(SavedWriter out) {
    SavedFilters.write(out, this);
  }

  /// Writes what follows the header.
  abstract void writeTable(SavedWriter out);
}
