package dev.bitsieve.input.source;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/// The members of a gzip stream, in turn. As `gzip` does, and the library does not, it passes over
/// the zeros that pad a block of tape.
final class GzipMembers extends FilterInputStream {
  private final InputStream stored;

  /// `stored` must support marks.
  GzipMembers(InputStream stored) {
    super(InputStream.nullInputStream());
    this.stored = stored;
  }

  @Override
  public int read() throws IOException {
    var one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int read;
    do {
      read = in.read(bytes, offset, length);
    } while (read < 0 && openNextMember());
    return read;
  }

  private boolean openNextMember() throws IOException {
    int next;
    do {
      stored.mark(1);
      next = stored.read();
    } while (next == 0);
    if (next > 0) {
      stored.reset();
      in.close();
      in =
          GzipCompressorInputStream.builder()
              .setInputStream(CloseShieldInputStream.wrap(stored))
              .get();
    }
    return next > 0;
  }
}
