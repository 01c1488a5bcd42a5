package dev.bitsieve.input.block;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Searches on the Vector API, 32 bytes at a time.
final class VectorSearch implements Marks.Search {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_256;

  static Marks.Search ifFast() {
    return ByteVector.SPECIES_PREFERRED.length() >= BYTES.length()
        ? new VectorSearch()
        : new ScalarSearch();
  }

  @Override
  public void equalTo(int wanted, byte[] bytes, long[] words, int count) {
    search((byte) (wanted ^ Byte.MIN_VALUE), Byte.MIN_VALUE, bytes, words, count);
  }

  @Override
  public void atMost(int highest, byte[] bytes, long[] words, int count) {
    search(Byte.MIN_VALUE, (byte) (highest + Byte.MIN_VALUE), bytes, words, count);
  }

  /// One loop serves both, so that only one is compiled. Flipping the sign bit makes a signed
  /// comparison an unsigned one.
  private static void search(byte flips, byte highest, byte[] bytes, long[] words, int count) {
    for (int word = 0; word < count; word++) {
      words[word] =
          in32(flips, highest, bytes, 64 * word)
              | in32(flips, highest, bytes, 64 * word + 32) << 32;
    }
  }

  private static long in32(byte flips, byte highest, byte[] bytes, int at) {
    return ByteVector.fromArray(BYTES, bytes, at)
        .lanewise(VectorOperators.XOR, flips)
        .compare(VectorOperators.LE, highest)
        .toLong();
  }
}
