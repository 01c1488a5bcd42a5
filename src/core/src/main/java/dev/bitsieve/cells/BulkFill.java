package dev.bitsieve.cells;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.IntegerFrames.RangeSink;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/// Streams [Integers] into a bitmap through a [PartitionedFill].
public final class BulkFill {
  /// Below this many values, setting up queues and threads costs more than it saves.
  private static final long FEW = 1 << 16;

  private final PartitionedFill fill;
  private final long size;
  private final int bitsPerValue;
  private final int shift;
  private final RangeSink addRange;

  /// `addRange` is given ranges that lie in one piece of 2^shift values.
  public BulkFill(
      PartitionedFill fill, long size, int bitsPerValue, int shift, RangeSink addRange) {
    this.fill = fill;
    this.size = size;
    this.bitsPerValue = bitsPerValue;
    this.shift = shift;
    this.addRange = addRange;
  }

  /// The memory of `resources` includes the cells.
  public static InputSummary run(Cells cells, Integers source, Resources resources) {
    long bytes = 8L * cells.words().length;
    resources.require(bytes, "A bitmap of " + Quantities.count(cells.size(), "value"));
    if (source.maxItems().orElse(Long.MAX_VALUE) < FEW) {
      return source.read(
          title(source),
          resources.withThreads(1),
          () -> new Direct(cells, longRanges(cells.bitsPerValue(), resources, cells::addRange)));
    }
    long spare = Math.max(2, resources.memory() - bytes);
    int shift = PartitionedFill.shiftFor(cells.size(), cells.bitsPerValue());
    var fill =
        PartitionedFill.of(
            MemorySegment.ofArray(cells.words()),
            (1L << shift) * cells.bitsPerValue() / 8,
            resources.withMemory(forQueues(spare)),
            (_, values, count) -> cells.addAll(values, count));
    var bulk = new BulkFill(fill, cells.size(), cells.bitsPerValue(), shift, cells::addRange);
    return resources.threads() == 1
        ? source.read(
            title(source),
            resources,
            () -> new NearValues(cells, bulk.new Staged(resources, PartitionedFill.Stage::finish)))
        : bulk.read(source, resources, spare, PartitionedFill.Stage::finish);
  }

  /// A quarter of the memory beyond the bitmap is left to the readers' buffers.
  public static long forQueues(long spare) {
    return spare - spare / 4;
  }

  private static LongRanges longRanges(int bitsPerValue, Resources resources, RangeSink target) {
    int capacity = ReadLimits.of(resources.memory()).blockBytes() / 2;
    return new LongRanges((1 << bitsPerValue) - 1, capacity, target);
  }

  private static String title(Integers source) {
    return "Adding " + source.name();
  }

  /// Stages all of `source`, and has each thread end with `last`.
  public InputSummary read(
      Integers source, Resources resources, long spare, Consumer<PartitionedFill.Stage> last) {
    int readers =
        resources
            .withMemory(spare - forQueues(spare) + 1)
            .threadsFor(ReadLimits.of(resources.memory()).bytesPerThread());
    return source.read(
        title(source),
        resources.withThreads(Math.min(readers, fill.threads())),
        () -> new Staged(resources, last));
  }

  private record Direct(Cells cells, LongRanges ranges) implements Integers.Sink {
    @Override
    public void values(int[] values, int count) {
      Bounds.checkValues(values, count, cells.size());
      cells.addAll(values, count);
    }

    @Override
    public void range(long from, long to) {
      Bounds.checkRange(from, to, cells.size());
      ranges.add(from, to);
    }

    @Override
    public void finish() {
      ranges.flush();
    }
  }

  private final class Staged implements Integers.Sink {
    private final PartitionedFill.Stage stage = fill.newStage();
    private final Consumer<PartitionedFill.Stage> last;
    private final LongRanges ranges;

    Staged(Resources resources, Consumer<PartitionedFill.Stage> last) {
      ranges = longRanges(bitsPerValue, resources, this::addByPiece);
      this.last = last;
    }

    @Override
    public void values(int[] values, int count) {
      Bounds.checkValues(values, count, size);
      stage.putAll(values, count, shift);
    }

    @Override
    public void range(long from, long to) {
      Bounds.checkRange(from, to, size);
      ranges.add(from, to);
    }

    private void addByPiece(long from, long to) {
      for (long piece = from >>> shift; piece << shift < to; piece++) {
        long start = Math.max(from, piece << shift);
        long end = Math.min(to, (piece + 1) << shift);
        fill.exclusively((int) piece, () -> addRange.accept(start, end));
      }
    }

    @Override
    public void finish() {
      ranges.flush();
      last.accept(stage);
    }
  }
}
