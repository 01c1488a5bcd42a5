package dev.bitsieve.input.number;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.block.RecordEnds;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Integers that have no text of their own, as a line for each value or range, in their order.
public final class DecimalLines extends Lines {
  private static final int LONGEST_LINE = "4294967295-4294967295\n".length();

  private final Integers integers;

  public DecimalLines(Integers integers, Selection selection) {
    super(selection);
    this.integers = integers;
  }

  @Override
  public Lines selecting(UnaryOperator<Selection> change) {
    return new DecimalLines(integers, change.apply(selection()));
  }

  @Override
  public String name() {
    return integers.name();
  }

  @Override
  public Extent extent() {
    return integers.extent();
  }

  @Override
  public long readingMemory() {
    return integers.readingMemory();
  }

  @Override
  public Optional<Size> size() {
    return integers.likelyItems().stream()
        .mapToObj(items -> new Size(items, items * LONGEST_LINE / 2))
        .findAny();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var writer = new Writer(new Batch(ReadLimits.of(resources.memory())), sinks.get());
    var summary = integers.read(job, resources.withThreads(1), () -> writer);
    writer.flush();
    writer.sink.finish();
    return summary;
  }

  private final class Writer implements Integers.Sink {
    private final Batch batch;
    private final Sink sink;
    private final StringBuilder text = new StringBuilder();
    private long blocks;
    private long rows;

    Writer(Batch batch, Sink sink) {
      this.batch = batch;
      this.sink = sink;
    }

    @Override
    public void values(int[] values, int count) {
      for (int i = 0; i < count; i++) {
        text.append(Integer.toUnsignedLong(values[i]));
        endLine();
      }
    }

    @Override
    public void range(long from, long to) {
      text.append(from).append(to - from > 1 ? "-" + (to - 1) : "");
      endLine();
    }

    private void endLine() {
      if (text.append('\n').length() >= batch.limits().blockBytes()) {
        flush();
      }
    }

    void flush() {
      long before = rows;
      batch.locate(name(), () -> before);
      batch.load(text.toString().getBytes(US_ASCII), 0, text.length(), RecordEnds.ofLines(false));
      rows += batch.records().count();
      text.setLength(0);
      sink.accept(batch.finish(blocks++, () -> before, false, selection().has(Flag.ROWS)));
    }
  }
}
