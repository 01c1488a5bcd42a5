package dev.bitsieve.input.read;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Several inputs, read in turn as one.
public final class JoinedLines extends Lines {
  private final List<Lines> parts;

  public JoinedLines(List<Lines> parts) {
    super(parts.getFirst().selection());
    this.parts = List.copyOf(parts);
    if (parts.stream().map(part -> part.keyForm().ignoreCase()).distinct().count() > 1) {
      throw new IllegalArgumentException(
          "Of inputs that are read as one, all ignore letter case or none does.");
    }
  }

  public List<Lines> parts() {
    return parts;
  }

  private Lines map(UnaryOperator<Lines> change) {
    return new JoinedLines(parts.stream().map(change).toList());
  }

  @Override
  public Lines selecting(UnaryOperator<Selection> change) {
    return map(part -> part.selecting(change));
  }

  @Override
  public Lines pinned() {
    return map(Lines::pinned);
  }

  @Override
  public Lines rereadable(Function<InputStream, Supplier<InputStream>> spool) {
    return map(part -> part.rereadable(spool));
  }

  @Override
  public String name() {
    return Excerpt.list(parts.stream().map(Lines::name).toList());
  }

  @Override
  public List<Path> files() {
    return parts.stream().flatMap(part -> part.files().stream()).toList();
  }

  @Override
  public Extent extent() {
    return Extent.sum(parts.stream().map(Lines::extent).toList());
  }

  @Override
  public long readingMemory() {
    return parts.stream().mapToLong(Lines::readingMemory).max().orElse(0);
  }

  @Override
  public Optional<Size> size() {
    var total = Optional.of(new Size(0, 0));
    for (var part : parts) {
      total =
          total.flatMap(sum ->
              part.size()
                  .map(size -> new Size(sum.lines() + size.lines(), sum.bytes() + size.bytes())));
    }
    return total;
  }

  @Override
  public boolean isPlain() {
    return parts.stream().allMatch(Lines::isPlain);
  }

  @Override
  public boolean isWholeRecords() {
    return parts.stream().anyMatch(Lines::isWholeRecords);
  }

  private Lines firstKnown() {
    return parts.stream()
        .filter(part -> !part.shape().isUnknown())
        .findFirst()
        .orElse(parts.getFirst());
  }

  @Override
  public Shape shape() {
    return firstKnown().shape();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    if (selection().has(Flag.ROWS)) {
      var first = firstKnown();
      var shape = first.shape();
      parts.forEach(part -> shape.requireFits(first.name(), part.shape(), part.name()));
    }
    var pool = new SinkPool<>(sinks);
    var blocks = new LongAdder();
    var rows = new LongAdder();
    var summary = new InputSummary(name(), 0);
    for (var part : parts) {
      long blocksBefore = blocks.sum();
      long rowsBefore = rows.sum();
      Supplier<Sink> borrowed =
          () ->
              new Sink() {
                private final Sink sink = pool.take();

                @Override
                public void accept(LineBlock block) {
                  blocks.increment();
                  rows.add(block.rows().count());
                  block.shift(blocksBefore, rowsBefore);
                  sink.accept(block);
                }

                @Override
                public void finish() {
                  pool.giveBack(sink);
                }
              };
      summary = summary.plus(part.read(job, resources, borrowed));
    }
    pool.finish(job, Sink::finish);
    return summary;
  }
}
