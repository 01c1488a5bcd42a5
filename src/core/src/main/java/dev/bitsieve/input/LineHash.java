package dev.bitsieve.input;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.bitsieve.input.block.LineBlock;

/// The seeded 64-bit hash of a line, by which lines are sharded and summed.
public final class LineHash {
  /// The hash behind [Lines#checksum()].
  public static final Hasher64 DEFAULT = withSeed(0);

  private LineHash() {}

  public static Hasher64 withSeed(long seed) {
    return Hashing.rapidhashV3(seed);
  }

  static long sum(LineBlock block) {
    long sum = 0;
    for (int line = 0; line < block.count(); line++) {
      sum += DEFAULT.hashBytesToLong(block.bytes(), block.start(line), block.length(line));
    }
    return sum;
  }
}
