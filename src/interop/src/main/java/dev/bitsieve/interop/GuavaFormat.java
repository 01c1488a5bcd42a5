package dev.bitsieve.interop;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/// The format of Guava's `BloomFilter.writeTo`, for `Funnels.stringFunnel(UTF_8)` (text),
/// `longFunnel()` (integers) and `integerFunnel()` (32-bit integers). The file does not say which,
/// so the reader must.
public final class GuavaFormat {
  private static final int HEADER_BYTES = 6;
  private static final byte MURMUR128_MITZ_64 = 1;

  private GuavaFormat() {}

  /// An empty filter that Guava will be able to read.
  public static BloomFilter forCapacity(long keys, double rate) {
    return forCapacity(keys, rate, Hashing.GUAVA);
  }

  /// Likewise for `integerFunnel()`.
  public static BloomFilter forInt32(long keys, double rate) {
    return forCapacity(keys, rate, Hashing.GUAVA_INT32);
  }

  private static BloomFilter forCapacity(long keys, double rate, Hashing hashing) {
    var size = Sizing.given().n(keys).p(rate).solve();
    return BloomFilter.of(64 * Math.ceilDiv(size.m(), 64), size.k(), hashing, 0);
  }

  /// The format has no magic number, so this asks whether the header agrees with the file's size.
  public static boolean recognises(Path file) {
    var header = ForeignFile.start(file, HEADER_BYTES);
    return (header.get(0) & ~1) == 0
        && header.getInt(2) > 0
        && HEADER_BYTES + 8L * header.getInt(2) == file.toFile().length();
  }

  /// Opens a filter of text, or of the integers of `longFunnel()`.
  public static BloomFilter read(Path path, KeyKind keys) {
    requireFunnel(Optional.of(keys));
    return read(path, Hashing.GUAVA, keys);
  }

  /// Opens a filter of `integerFunnel()`.
  public static BloomFilter readInt32(Path path) {
    return read(path, Hashing.GUAVA_INT32, KeyKind.INTEGER);
  }

  private static void requireFunnel(Optional<KeyKind> kind) {
    ForeignFile.requireSharedKind(kind);
    if (kind.equals(Optional.of(KeyKind.UUID))) {
      throw new IllegalArgumentException("Guava has no funnel for UUIDs. Give them to it as text.");
    }
  }

  private static BloomFilter read(Path path, Hashing hashing, KeyKind keys) {
    var file = new ForeignFile(path, "Guava Bloom filter");
    return file.read((in, size) -> {
      int strategy = in.readByte();
      int k = in.readUnsignedByte();
      int words = in.readInt();
      file.require(
          strategy == MURMUR128_MITZ_64,
          "its hashing strategy is " + strategy + ", and only 1 (MURMUR128_MITZ_64) is supported");
      file.require(k > 0, "it has no hash functions");
      file.require(
          words > 0 && HEADER_BYTES + 8L * words == size,
          "its header promises " + words + " words, but it has " + size + " bytes");
      return BloomFilter.ofWords(words, () -> readLong(in), k, hashing, keys);
    });
  }

  private static long readLong(DataInputStream in) {
    try {
      return in.readLong();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Writes a filter that came from [#forCapacity] or [#read].
  public static void write(BloomFilter filter, Path file) {
    OutputFile.of(file, FileFormat.SAVED).write(out -> write(filter, out));
  }

  /// Likewise to a stream, which it leaves open.
  public static void write(BloomFilter filter, OutputStream stream) throws IOException {
    requireFunnel(filter.keyKind());
    if (!filter.hashing().isGuava() || filter.m() % 64 != 0) {
      throw new IllegalArgumentException(
          "Guava needs its own hashing and a multiple of 64 bits, but this filter has %s hashing and %d bits. Build it from GuavaFormat.forCapacity."
              .formatted(filter.hashing(), filter.m()));
    }
    var out = new DataOutputStream(new BufferedOutputStream(stream, 1 << 16));
    int words = (int) (filter.m() / 64);
    out.writeByte(MURMUR128_MITZ_64);
    out.writeByte(filter.k());
    out.writeInt(words);
    for (int i = 0; i < words; i++) {
      out.writeLong(filter.word(i));
    }
    out.flush();
  }
}
