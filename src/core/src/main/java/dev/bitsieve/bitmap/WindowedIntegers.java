package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.internal.IntegerFrames;
import dev.bitsieve.internal.Mix;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.job.SpillFile;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The part of an input that lies in a window of the range, shifted to start at 0. It is read once
/// for each window. A pipe is kept in scratch for that, and so is text if there is room, to parse
/// it only once. Any other file must not change meanwhile.
final class WindowedIntegers extends Integers {
  private final Integers source;
  private final int passes;
  private final ScratchSpace scratch;
  private final boolean keeps;
  private final List<SpillFile> kept = new CopyOnWriteArrayList<>();
  private @Nullable InputSummary firstRead;
  private long firstChecksum;
  private long from;
  private long size;
  private int pass;

  WindowedIntegers(Integers source, int passes, ScratchSpace scratch) {
    this.source = source;
    this.passes = passes;
    this.scratch = scratch;
    keeps = passes > 1 && (source.maxItems().isEmpty() || isTextThatFits(source, scratch));
  }

  /// Only text has fewer values than its size allows.
  private static boolean isTextThatFits(Integers source, ScratchSpace scratch) {
    long most = source.maxItems().orElseThrow();
    return source.likelyItems().orElseThrow() < most
        && scratch.isWritable()
        && 2L * Integer.BYTES * most < scratch.available(0);
  }

  void moveTo(long from, long size) {
    this.from = from;
    this.size = size;
    pass++;
  }

  @Override
  public String name() {
    return source.name() + (passes > 1 ? " (pass " + pass + " of " + passes + ")" : "");
  }

  @Override
  public Extent extent() {
    return source.extent();
  }

  @Override
  public OptionalLong maxItems() {
    return source.maxItems();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    if (passes == 1) {
      return source.read(job, resources, sinks);
    }
    var checksum = new LongAdder();
    Supplier<Sink> windows = () -> new Window(sinks.get(), checksum);
    if (firstRead == null) {
      firstRead = source.read(job, resources, keeps ? () -> new Keeper(windows.get()) : windows);
      firstChecksum = checksum.sum();
    } else if (keeps) {
      job.parallel(kept.size(), file -> replay(kept.get(file), windows.get(), job));
    } else {
      source.read(job, resources, windows);
    }
    if (checksum.sum() != firstChecksum) {
      throw BitsieveException.changedBetweenPasses(source.name());
    }
    return firstRead;
  }

  private static void replay(SpillFile file, Sink sink, Job job) {
    var values = new int[BATCH];
    file.read(
        new SpillFile.Buffer(),
        (frame, _, end) -> {
          IntegerFrames.read(frame, end, values, sink::values, sink::range);
          job.advance(end);
        });
    sink.finish();
  }

  private final class Window implements Sink {
    private final Sink sink;
    private final LongAdder checksum;

    Window(Sink sink, LongAdder checksum) {
      this.sink = sink;
      this.checksum = checksum;
    }

    @Override
    public void values(int[] values, int count) {
      long sum = 0;
      int inside = 0;
      for (int i = 0; i < count; i++) {
        sum += Mix.random(0, values[i]);
        int shifted = values[i] - (int) from;
        values[inside] = shifted;
        inside += (int) ((Integer.toUnsignedLong(shifted) - size) >>> 63);
      }
      checksum.add(sum);
      sink.values(values, inside);
    }

    @Override
    public void range(long start, long end) {
      checksum.add(Mix.random(start, end));
      if (start < from + size && end > from) {
        sink.range(Math.max(0, start - from), Math.min(size, end - from));
      }
    }

    @Override
    public void finish() {
      sink.finish();
    }
  }

  private final class Keeper implements Sink {
    private final Sink sink;
    private final SpillFile file = new SpillFile(scratch);
    private final byte[] frame = new byte[BATCH * Integer.BYTES];

    Keeper(Sink sink) {
      this.sink = sink;
      kept.add(file);
    }

    @Override
    public void values(int[] values, int count) {
      IntegerFrames.view(frame).asIntBuffer().put(values, 0, count);
      file.append(frame, 0, count * Integer.BYTES);
      sink.values(values, count);
    }

    @Override
    public void range(long start, long end) {
      byte[] range = IntegerFrames.ofRange(start, end);
      file.append(range, 0, range.length);
      sink.range(start, end);
    }

    @Override
    public void finish() {
      sink.finish();
    }
  }
}
