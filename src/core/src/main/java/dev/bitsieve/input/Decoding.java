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

  private Decoding() {}

  /// Looks for gzip and zstd only. Their first bytes are never text, as those of bzip2 or zlib are.
  static InputStream decompress(InputStream source) throws IOException {
    var in = new BufferedInputStream(source, BUFFER);
    in.mark(Integer.BYTES);
    int magic = Bytes.getInt(Arrays.copyOf(in.readNBytes(Integer.BYTES), Integer.BYTES), 0);
    in.reset();
    if ((magic & 0xFFFFFF) == GZIP_DEFLATE) {
      return GzipCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    }
    return magic == ZSTD_FRAME || (magic & ~0xF) == ZSTD_SKIPPABLE_FRAME
        ? new ZstdInputStreamNoFinalizer(in)
        : in;
  }

  /// Drops a byte order mark, and strictly transcodes to UTF-8 if it names another encoding.
  static InputStream honourByteOrderMark(InputStream source) throws IOException {
    var in =
        BOMInputStream.builder()
            .setInputStream(source)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    if (!in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)) {
      return in;
    }
    var text = new InputStreamReader(in, Charset.forName(in.getBOMCharsetName()).newDecoder());
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }
}
