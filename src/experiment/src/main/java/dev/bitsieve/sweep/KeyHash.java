package dev.bitsieve.sweep;

/// A user's own hash functions, for [Sweep#hash]. They are called from several threads.
@FunctionalInterface
public interface KeyHash {
  /// Hash number `i`, from 0 up to k, of a key. It is taken mod m, and nothing else is done to it.
  ///
  /// @param key UTF-8 for text, eight little-endian bytes for an integer, and sixteen for a UUID
  long hash(byte[] key, int i);
}
