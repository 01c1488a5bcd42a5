package dev.bitsieve.engine.hash.batch;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.bitsieve.input.LineHash;
import dev.bitsieve.internal.Bytes;
import dev.bitsieve.support.Mix;

/// The hash by which the engine sorts lines. The array must extend [LineBlock#PADDING] past a line.
public interface LineHasher {
  long hash(byte[] bytes, int start, int length);

  /// Inputs are sharded by the public [LineHash#DEFAULT]. The later rounds are the engine's own
  /// affair.
  static LineHasher ofRound(long round) {
    return round == 0
        ? of(LineHash.DEFAULT)
        : new Seeded(LineHash.withSeed(round), Mix.random(round, 0), Mix.random(round, 1));
  }

  static LineHasher of(Hasher64 hasher) {
    return hasher::hashBytesToLong;
  }

  /// A place below `places`. It is remixed, because the lines of one shard and pass have some bits
  /// of their hashes in common.
  static int place(long hash, int places) {
    return (int) ((((hash * Mix.GOLDEN) >>> 32) * places) >>> 32);
  }

  /// The padding lets a short line be read as two whole words, with no branch on its length, which
  /// takes half the time of a general hash.
  record Seeded(Hasher64 general, long firstKey, long secondKey) implements LineHasher {
    @Override
    public long hash(byte[] bytes, int start, int length) {
      if (length > Bytes.SHORT) {
        return general.hashBytesToLong(bytes, start, length);
      }
      long x = Bytes.firstWord(bytes, start, length) ^ firstKey;
      long y = Bytes.secondWord(bytes, start, length) ^ secondKey;
      return (((x * y) ^ Math.multiplyHigh(x, y)) + length) * Mix.GOLDEN;
    }
  }
}
