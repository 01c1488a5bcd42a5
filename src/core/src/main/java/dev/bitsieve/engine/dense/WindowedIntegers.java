package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.Passes;
import dev.bitsieve.engine.Tally;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Mix;
import dev.bitsieve.support.SpillFile;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// The part of an input that lies in a window of the range, shifted to start at 0. It is read once
/// for each window. A pipe is kept in scratch for that, and so is text if there is room, to parse
/// it only once. Any other file must not change meanwhile.
final class WindowedIntegers extends Integers {
  private final Integers source;
  private final ScratchSpace scratch;
  private final Tally tally;
  private final boolean keeps;
  private final List<SpillFile> kept = new CopyOnWriteArrayList<>();
  private long from;
  private long size;
  private String label = "";

  WindowedIntegers(Integers source, boolean severalPasses, ScratchSpace scratch, Tally tally) {
    this.source = source;
    this.scratch = scratch;
    this.tally = tally;
    keeps = severalPasses && (source.maxItems().isEmpty() || isTextThatFits(source, scratch));
  }

  /// Only text has fewer values than its size allows.
  private static boolean isTextThatFits(Integers source, ScratchSpace scratch) {
    long most = source.maxItems().orElseThrow();
    return source.likelyItems().orElseThrow() < most
        && scratch.isWritable()
        && 2L * Integer.BYTES * most < scratch.available(0);
  }

  /// What it is likely to keep in scratch: of a pipe, all that is available.
  long scratchBytes() {
    return keeps
        ? likelyItems().stream()
            .map(items -> items * Integer.BYTES)
            .findAny()
            .orElseGet(() -> scratch.available(0))
        : 0;
  }

  /// Moves to the window of `pass`.
  Integers during(Passes.Pass pass) {
    from = pass.range().from();
    size = pass.range().size();
    label = pass.label();
    return this;
  }

  @Override
  public String name() {
    return source.name() + label;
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
  public OptionalLong likelyItems() {
    return source.likelyItems();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    if (kept.isEmpty()) {
      var checksum = new LongAdder();
      Supplier<Sink> windows = () -> new Window(sinks.get(), checksum);
      var summary =
          source.read(
              job,
              resources,
              size == KeyRange.ALL ? sinks : keeps ? () -> new Keeper(windows.get()) : windows);
      tally.read(source, summary, checksum.sum());
    } else {
      job.parallel(kept.size(), file -> replay(kept.get(file), sinks.get(), job));
    }
    return tally.summaryOf(source);
  }

  private void replay(SpillFile file, Sink sink, Job job) {
    file.read(new SpillFile.Buffer(), FrameWriter.reader(new Window(sink, new LongAdder()), job));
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
    private final Sink copy;

    Keeper(Sink sink) {
      this.sink = sink;
      var file = new SpillFile(scratch);
      copy = new FrameWriter(file::append, false);
      kept.add(file);
    }

    @Override
    public void values(int[] values, int count) {
      copy.values(values, count);
      sink.values(values, count);
    }

    @Override
    public void range(long start, long end) {
      copy.range(start, end);
      sink.range(start, end);
    }

    @Override
    public void finish() {
      copy.finish();
      sink.finish();
    }
  }
}
