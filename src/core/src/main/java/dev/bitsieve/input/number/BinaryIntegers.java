package dev.bitsieve.input.number;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.input.source.Source;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/// `.u32` files: little-endian values of four bytes each.
public final class BinaryIntegers extends SerialIntegers {
  private static final int SAMPLE_BYTES = 4 << 20;

  private final Source source;

  public BinaryIntegers(Source source) {
    this.source = source;
  }

  @Override
  public Integers pinned() {
    return new BinaryIntegers(source.pinned());
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public Extent extent() {
    return new Extent(source.storedBytes(false).orElse(0), Unit.BYTES);
  }

  @Override
  public long readingMemory() {
    return source.readingMemory();
  }

  /// For compressed values, an estimate from the first of them.
  @Override
  public OptionalLong maxItems() {
    var stored = source.storedBytes(true);
    double[] ratio = {1};
    if (stored.isPresent()) {
      source.peek(part -> {
        if (part.file().isEmpty()) {
          ratio[0] =
              (double) IOUtils.skip(part.bytes(), SAMPLE_BYTES)
                  / (double) Math.max(1, part.position());
        }
        return false;
      });
    }
    return stored.stream()
        .map(bytes -> (long) Math.ceil(ratio[0] * (double) bytes / Integer.BYTES))
        .findAny();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var pool = new SinkPool<>(sinks);
    var bytes = new byte[BATCH * Integer.BYTES];
    var count = new LongAdder();
    var progress = new AtomicLong();
    source.read(part -> {
      var in = new BufferedInputStream(part.bytes(), 1 << 18);
      Batches batches =
          batch -> {
            job.advance(part.position() - progress.getAndSet(part.position()));
            return next(part, in, bytes, batch);
          };
      count.add(deal(job, part.isShort() ? 1 : resources.threads(), pool, batches));
      return true;
    });
    pool.finish(job, Sink::finish);
    return new InputSummary(name(), count.sum());
  }

  private static int next(Part part, InputStream in, byte[] bytes, int[] batch) {
    try {
      int read = in.readNBytes(bytes, 0, bytes.length);
      if (read % Integer.BYTES != 0) {
        throw new BitsieveException(
            "%s ends with %s, but a .u32 file holds values of 4 bytes. If it is text, rename it."
                .formatted(part.name(), Quantities.count(read % Integer.BYTES, "stray byte")));
      }
      ByteBuffer.wrap(bytes)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asIntBuffer()
          .get(batch, 0, read / Integer.BYTES);
      return read / Integer.BYTES;
    } catch (IOException e) {
      throw Part.failure(part.name(), e);
    }
  }
}
