package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.LongFunction;

/// Keys of a kind, to and from the bytes that [Keys#forEach] gives.
final class KeyCodec {
  private KeyCodec() {}

  static Keys keys(KeyKind kind, long count, LongFunction<byte[]> key) {
    return switch (kind) {
      case TEXT -> Keys.ofBytes(count, key);
      case UUID -> Keys.ofUuids(count, i -> uuid(key.apply(i)));
      default -> Keys.ofIntegers(count, i -> integer(key.apply(i)));
    };
  }

  /// Keys in the form that is quickest to read.
  static Keys ready(KeyKind kind, List<byte[]> keys) {
    return kind == KeyKind.INTEGER
        ? Keys.of(keys.stream().mapToLong(KeyCodec::integer).toArray())
        : keys(kind, keys.size(), i -> keys.get((int) i));
  }

  /// One spelling of an integer or UUID, of the several that a file may have.
  static String spelling(KeyKind kind, byte[] key) {
    return kind == KeyKind.UUID ? HexFormat.of().formatHex(key) : Long.toString(integer(key));
  }

  private static long integer(byte[] key) {
    return Long.reverseBytes(ByteBuffer.wrap(key).getLong());
  }

  private static UUID uuid(byte[] key) {
    var halves = ByteBuffer.wrap(key);
    return new UUID(halves.getLong(), halves.getLong());
  }
}
