package dev.bitsieve.input.source;

import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/// A stream that gives its bytes once. The first of them are kept as they pass, so its start can be
/// looked at, and a short one can be read again.
final class Pipe extends Source {
  private static final int KEPT_BYTES = 4 << 20;

  private final ReadAhead pipe;
  private byte[] kept = new byte[0];
  private long taken;
  private boolean ended;
  private boolean spent;

  Pipe(String name, IOSupplier<InputStream> opener) {
    super(name);
    pipe = new ReadAhead(opener);
  }

  @Override
  public OptionalLong storedBytes(boolean mayWait) {
    if (mayWait && !spent) {
      try {
        IOUtils.skip(new Reader(), KEPT_BYTES);
      } catch (IOException e) {
        throw Part.failure(name(), e);
      }
    }
    return ended && !spent ? OptionalLong.of(taken) : OptionalLong.empty();
  }

  @Override
  public Source rereadable(Function<InputStream, Supplier<InputStream>> spool) {
    if (storedBytes(true).isPresent()) {
      return this;
    }
    try {
      var copy = spool.apply(new Reader());
      return Source.of(name(), Part.Origin.FILE, OptionalLong.of(taken), copy);
    } finally {
      close();
    }
  }

  @Override
  void open(Unpacker unpacker, Visitor visitor, boolean isPeek) throws IOException {
    var reader = new Reader();
    try {
      unpacker.visit(new Part(name(), Part.Origin.FILE, reader, null, reader));
    } finally {
      if (!isPeek) {
        close();
      }
    }
  }

  private void close() {
    spent |= !ended;
    pipe.close();
  }

  /// Reads what was kept, and then the pipe.
  private final class Reader extends InputStream implements Part.Stored {
    private long position;

    Reader() {
      if (spent) {
        throw new BitsieveException(
            name() + " is a pipe, and cannot be read a second time. Save it to a file first.");
      }
    }

    @Override
    public int read() throws IOException {
      var one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read;
      if (position < taken) {
        read = (int) Math.min(length, taken - position);
        System.arraycopy(kept, (int) position, bytes, offset, read);
      } else if (ended || (read = pipe.read(bytes, offset, length)) < 0) {
        ended = true;
        return -1;
      } else {
        keep(bytes, offset, read);
      }
      position += read;
      return read;
    }

    private void keep(byte[] bytes, int offset, int length) {
      if (taken + length > KEPT_BYTES) {
        spent = true;
        kept = new byte[0];
      } else {
        if (kept.length < taken + length) {
          kept = Arrays.copyOf(kept, (int) Math.min(KEPT_BYTES, 4 * (taken + length)));
        }
        System.arraycopy(bytes, offset, kept, (int) taken, length);
      }
      taken += length;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public boolean isStalled() {
      return position == taken && !ended && pipe.isStalled();
    }
  }
}
