package dev.bitsieve.input;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalLong;
import java.util.function.Supplier;

/// A `.u32` file: little-endian values of four bytes each.
final class BinaryIntegers extends SerialIntegers {
  private final ByteSource source;

  BinaryIntegers(ByteSource source) {
    this.source = source;
  }

  @Override
  public String name() {
    return source.name;
  }

  @Override
  public Extent extent() {
    return new Extent(source.size().orElse(0), Unit.BYTES);
  }

  @Override
  public OptionalLong maxItems() {
    return source.size().stream().map(bytes -> bytes / Integer.BYTES).findAny();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var bytes = new byte[BATCH * Integer.BYTES];
    try (var in = new BufferedInputStream(source.open(), 1 << 18)) {
      return deal(job, resources, sinks, Integer.BYTES, batch -> next(in, bytes, batch));
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  private int next(InputStream in, byte[] bytes, int[] batch) {
    try {
      int read = in.readNBytes(bytes, 0, bytes.length);
      if (read % Integer.BYTES != 0) {
        throw new BitsieveException(
            "%s ends with %s, but a .u32 file holds values of 4 bytes. If it is text, rename it."
                .formatted(name(), Quantities.count(read % Integer.BYTES, "stray byte")));
      }
      ByteBuffer.wrap(bytes)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asIntBuffer()
          .get(batch, 0, read / Integer.BYTES);
      return read / Integer.BYTES;
    } catch (IOException e) {
      throw source.failure(e);
    }
  }
}
