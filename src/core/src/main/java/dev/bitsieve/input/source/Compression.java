package dev.bitsieve.input.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.bitsieve.internal.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyDialect;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZUtils;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/// The kinds of compression that are undone, known by their first bytes.
enum Compression {
  GZIP {
    @Override
    boolean matches(byte[] start) {
      return GzipCompressorInputStream.matches(start, start.length);
    }

    @Override
    InputStream open(InputStream in, long memory) {
      return new GzipMembers(in);
    }
  },
  ZSTD {
    @Override
    boolean matches(byte[] start) {
      // The letter P and three more characters start a skippable frame, whose short length has
      // NULs.
      return ZstdUtils.matches(start, start.length)
          && (start[0] == '(' || (start.length > 7 && start[7] == 0));
    }

    @Override
    InputStream open(InputStream in, long memory) throws IOException {
      int windowLog = 64 - Long.numberOfLeadingZeros(memory - 1);
      return new ZstdInputStreamNoFinalizer(in).setLongMax(Math.min(windowLog, 31));
    }

    // The window of the first frame, by section 3.1.1.1 of RFC 8878.
    @Override
    long memory(byte[] start) {
      byte[] header = Arrays.copyOf(start, 32);
      if (header[0] != '(') {
        return 0;
      }
      if ((header[4] & 0x20) == 0) {
        long base = 1L << (10 + ((header[5] & 0xFF) >> 3));
        return base + base / 8 * (header[5] & 7);
      }
      int sizeBytes = 1 << ((header[4] & 0xFF) >> 6);
      long size =
          Bytes.getLong(header, 5 + (1 << (header[4] & 3)) / 2) & (-1L >>> (64 - 8 * sizeBytes));
      return size < 0 ? Long.MAX_VALUE : size;
    }
  },
  XZ {
    @Override
    boolean matches(byte[] start) {
      return XZUtils.matches(start, start.length);
    }

    @Override
    InputStream open(InputStream in, long memory) throws IOException {
      return XZCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .setMemoryLimitKiB(Math.clamp(memory >> 10, 1, Integer.MAX_VALUE))
          .get();
    }

    // The library tells what it needs only by refusing less.
    @Override
    long memory(byte[] start) {
      try (var in = open(new ByteArrayInputStream(start), 1)) {
        int _ = in.read();
        return 0;
      } catch (IOException e) {
        return e instanceof MemoryLimitException limit ? limit.getMemoryNeededInKb() << 10 : 0;
      }
    }
  },
  BZIP2 {
    // Text can start with `BZh`, so the mark of the first block, or of the end, must follow.
    @Override
    boolean matches(byte[] start) {
      return new String(start, 0, Math.min(start.length, 10), ISO_8859_1)
          .matches("BZh[1-9](1AY&SY|\u0017rE8P\u0090)");
    }

    @Override
    InputStream open(InputStream in, long memory) throws IOException {
      return new BZip2CompressorInputStream(in, true);
    }
  },
  LZ4 {
    @Override
    boolean matches(byte[] start) {
      return FramedLZ4CompressorInputStream.matches(start, start.length);
    }

    @Override
    InputStream open(InputStream in, long memory) throws IOException {
      return new FramedLZ4CompressorInputStream(in, true);
    }
  },
  SNAPPY {
    @Override
    boolean matches(byte[] start) {
      return FramedSnappyCompressorInputStream.matches(start, start.length);
    }

    // The format allows references across a whole chunk, twice as far as the library's default.
    @Override
    InputStream open(InputStream in, long memory) throws IOException {
      return new FramedSnappyCompressorInputStream(in, 1 << 16, FramedSnappyDialect.STANDARD);
    }
  },
  ZLIB {
    // Only the two usual headers that UTF-8 text cannot start with.
    @Override
    boolean matches(byte[] start) {
      return start.length > 2 && start[0] == 'x' && (start[1] == (byte) 0x9C || start[1] == 1);
    }

    @Override
    InputStream open(InputStream in, long memory) {
      return new DeflateCompressorInputStream(in);
    }
  };

  static Optional<Compression> of(byte[] start) {
    return Arrays.stream(values()).filter(kind -> kind.matches(start)).findFirst();
  }

  abstract boolean matches(byte[] start);

  /// Decompresses a buffered stream within `memory`.
  abstract InputStream open(InputStream in, long memory) throws IOException;

  /// What a stream that starts so needs, if the format lets that be large.
  long memory(byte[] start) {
    return 0;
  }
}
