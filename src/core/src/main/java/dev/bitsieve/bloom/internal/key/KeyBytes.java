package dev.bitsieve.bloom.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.internal.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.UUID;

/// A key as bytes: UTF-8 for a string, eight little-endian bytes for a number, and the usual
/// sixteen for a UUID. An instance is reused by one thread, so that encoding a key allocates
/// nothing.
public final class KeyBytes {
  private static final int REUSED_CHARS = 1024;
  private static final ThreadLocal<KeyBytes> OF_THREAD = ThreadLocal.withInitial(KeyBytes::new);

  private final char[] chars = new char[REUSED_CHARS];
  private final byte[] encoded = new byte[3 * REUSED_CHARS];
  private final CharBuffer charBuffer = CharBuffer.wrap(chars);
  private final ByteBuffer byteBuffer = ByteBuffer.wrap(encoded);
  private final CharsetEncoder encoder =
      UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);

  /// Room for the places that a key is hashed to.
  public final long[] positions = new long[BloomTheory.MAX_K];

  public byte[] bytes = encoded;
  public int start;
  public int length;

  public static KeyBytes ofThread() {
    return OF_THREAD.get();
  }

  public KeyBytes set(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.start = start;
    this.length = length;
    return this;
  }

  public KeyBytes set(byte[] key) {
    return set(key, 0, key.length);
  }

  public KeyBytes set(long key) {
    Bytes.putLong(encoded, 0, key);
    return set(encoded, 0, Long.BYTES);
  }

  public KeyBytes set(UUID key) {
    byteBuffer.clear().putLong(key.getMostSignificantBits()).putLong(key.getLeastSignificantBits());
    return set(encoded, 0, 2 * Long.BYTES);
  }

  public KeyBytes set(String key) {
    if (key.length() > REUSED_CHARS) {
      return set(key.getBytes(UTF_8));
    }
    key.getChars(0, key.length(), chars, 0);
    encoder.encode(charBuffer.limit(key.length()).position(0), byteBuffer.clear(), true);
    return set(encoded, 0, byteBuffer.position());
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(bytes, start, start + length);
  }
}
