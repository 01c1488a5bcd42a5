package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.bitsieve.internal.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/// Undoes compression and byte order marks.
final class Decoding {
  private static final int BUFFER = 1 << 16;
  private static final int GZIP_DEFLATE = 0x088B1F;
  private static final int ZSTD_FRAME = 0xFD2FB528;
  private static final int ZSTD_SKIPPABLE_FRAME = 0x184D2A50;

  private static final ByteOrderMark[] WIDE_MARKS = {
    ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_32LE, ByteOrderMark.UTF_32BE
  };

  private Decoding() {}

  /// Looks for gzip and zstd only. Their first bytes are never text, as those of bzip2 or zlib are.
  static InputStream decompress(InputStream source) throws IOException {
    var in = new BufferedInputStream(source, BUFFER);
    in.mark(Integer.BYTES);
    int magic = magic(in.readNBytes(Integer.BYTES));
    in.reset();
    if (isGzip(magic)) {
      return GzipCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    }
    return isZstd(magic) ? new ZstdInputStreamNoFinalizer(in) : in;
  }

  static boolean isPlain(byte[] start) {
    int magic = magic(start);
    return !isGzip(magic)
        && !isZstd(magic)
        && Stream.of(WIDE_MARKS)
            .noneMatch(mark -> Arrays.equals(mark.getBytes(), Arrays.copyOf(start, mark.length())));
  }

  private static int magic(byte[] start) {
    return Bytes.getInt(Arrays.copyOf(start, Integer.BYTES), 0);
  }

  private static boolean isGzip(int magic) {
    return (magic & 0xFFFFFF) == GZIP_DEFLATE;
  }

  private static boolean isZstd(int magic) {
    return magic == ZSTD_FRAME || (magic & ~0xF) == ZSTD_SKIPPABLE_FRAME;
  }

  /// Drops a byte order mark, and strictly transcodes to UTF-8 if it names another encoding.
  static InputStream honourByteOrderMark(InputStream source) throws IOException {
    var in =
        BOMInputStream.builder()
            .setInputStream(source)
            .setByteOrderMarks(
                Stream.concat(Stream.of(ByteOrderMark.UTF_8), Stream.of(WIDE_MARKS))
                    .toArray(ByteOrderMark[]::new))
            .get();
    if (!in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)) {
      return in;
    }
    var text = new InputStreamReader(in, Charset.forName(in.getBOMCharsetName()).newDecoder());
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }
}
