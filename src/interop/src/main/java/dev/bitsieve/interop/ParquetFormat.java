package dev.bitsieve.interop;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;

/// A split-block filter as it lies in a Parquet file: a Thrift header, then the blocks. The header
/// does not give the column's type, so the reader must.
public final class ParquetFormat {
  private static final int MAX_HEADER_BYTES = 256;
  private static final int WRITE_BYTES = 1 << 16;
  private static final int BLOCK_BYTES = BlockedBloomFilter.BLOCK_BITS / 8;

  /// parquet-java ignores a larger filter.
  private static final long MAX_BYTES = 128 << 20;

  /// The physical type of the column that a filter describes.
  public enum ColumnType {
    BYTE_ARRAY,
    INT64,
    /// Also dates, as days since 1970, and unsigned 32-bit integers.
    INT32,
    /// A FIXED_LEN_BYTE_ARRAY of 16 bytes, with the logical type UUID.
    UUID;

    Hashing hashing() {
      return this == INT32 ? Hashing.PARQUET_INT32 : Hashing.PARQUET;
    }

    KeyKind keyKind() {
      return switch (this) {
        case BYTE_ARRAY -> KeyKind.TEXT;
        case INT64, INT32 -> KeyKind.INTEGER;
        case UUID -> KeyKind.UUID;
      };
    }
  }

  private ParquetFormat() {}

  /// An empty filter that Parquet will be able to read. Its size is a power of two, as some readers
  /// require.
  public static BlockedBloomFilter forCapacity(long keys, double rate, ColumnType type) {
    long bits = Long.highestOneBit(2 * Sizing.blockedBits(keys, rate) - 1);
    requireReadable(bits / 8);
    return BlockedBloomFilter.of(bits, type.hashing(), 0);
  }

  private static void requireReadable(long bytes) {
    if (bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "This Parquet filter would take %s, and parquet-java ignores one of more than 128 MiB. Allow a higher rate, or divide the keys among row groups."
              .formatted(Quantities.bytes(bytes)));
    }
  }

  /// Whether the file starts with a filter's header.
  public static boolean recognises(Path file) {
    return header(headOf(file)).isPresent();
  }

  private static ByteArrayInputStream headOf(Path file) {
    var start = new byte[MAX_HEADER_BYTES];
    ForeignFile.start(file, start.length).get(start);
    return new ByteArrayInputStream(start);
  }

  private static Optional<BloomFilterHeader> header(InputStream in) {
    try {
      return Optional.of(Util.readBloomFilterHeader(in));
    } catch (IOException | RuntimeException _) {
      return Optional.empty(); // Thrift reports foreign bytes with exceptions of many types
    }
  }

  public static BlockedBloomFilter read(Path path, ColumnType type) {
    var file = new ForeignFile(path, "Parquet Bloom filter");
    return file.read((in, size) -> {
      var head = headOf(path);
      var header =
          header(head).orElseThrow(() -> file.invalid("it does not start with a filter's header"));
      file.require(
          requireNonNull(header.getAlgorithm()).isSetBLOCK()
              && requireNonNull(header.getHash()).isSetXXHASH()
              && requireNonNull(header.getCompression()).isSetUNCOMPRESSED(),
          "it is not an uncompressed split-block filter with xxHash");
      int headerBytes = MAX_HEADER_BYTES - head.available();
      int bytes = header.getNumBytes();
      file.require(
          bytes > 0 && bytes % BLOCK_BYTES == 0 && bytes == size - headerBytes,
          "its header promises " + bytes + " bytes of blocks, but it has " + (size - headerBytes));
      in.skipNBytes(headerBytes);
      var blocks = Heap.allocate(bytes, () -> "Reading " + path, () -> new byte[bytes]);
      in.readFully(blocks);
      return BlockedBloomFilter.ofBlocks(ByteBuffer.wrap(blocks), type.hashing(), type.keyKind());
    });
  }

  /// Writes a filter that came from [#forCapacity] or [#read].
  public static void write(BlockedBloomFilter filter, Path file) {
    OutputFile.of(file, FileFormat.SAVED).write(out -> write(filter, out));
  }

  /// Likewise to a stream, which it leaves open.
  public static void write(BlockedBloomFilter filter, OutputStream out) throws IOException {
    ForeignFile.requireSharedKind(filter.keyKind());
    if (!filter.hashing().isParquet()) {
      throw new IllegalArgumentException(
          "Parquet needs its own hashing, but this filter has %s hashing. Build it from ParquetFormat.forCapacity."
              .formatted(filter.hashing()));
    }
    long bytes = filter.bits() / 8;
    requireReadable(bytes);
    var header =
        new BloomFilterHeader(
            (int) bytes,
            BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
            BloomFilterHash.XXHASH(new XxHash()),
            BloomFilterCompression.UNCOMPRESSED(new Uncompressed()));
    Util.writeBloomFilterHeader(header, out);
    for (long at = 0; at < bytes; at += WRITE_BYTES) {
      out.write(
          filter
              .blocks()
              .asSlice(at, Math.min(WRITE_BYTES, bytes - at))
              .toArray(ValueLayout.JAVA_BYTE));
    }
  }
}
