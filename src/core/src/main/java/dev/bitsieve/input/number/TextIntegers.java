package dev.bitsieve.input.number;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// Integers written as text, parsed on all threads.
public final class TextIntegers extends Integers {
  private final Lines lines;

  public TextIntegers(Lines lines) {
    this.lines =
        lines.selecting(selection -> selection.with(Flag.INTEGERS).with(Flag.IGNORE_CASE, false));
  }

  @Override
  public Integers skippingIpv6() {
    return new TextIntegers(lines.selecting(selection -> selection.with(Flag.SKIP_IPV6)));
  }

  @Override
  public Lines asLines() {
    return lines.selecting(selection -> selection.with(Flag.DECIMAL));
  }

  @Override
  public Integers pinned() {
    return new TextIntegers(lines.pinned());
  }

  @Override
  public String name() {
    return lines.name();
  }

  @Override
  public Extent extent() {
    return lines.extent();
  }

  @Override
  public long readingMemory() {
    return lines.readingMemory();
  }

  @Override
  public OptionalLong maxItems() {
    return lines.size().stream()
        .mapToLong(size -> Math.max(size.bytes(), extent().amount()) / 2 + 1)
        .findAny();
  }

  @Override
  public OptionalLong likelyItems() {
    return lines.selection().separator() != null && !lines.selection().picksCells()
        ? maxItems()
        : lines.size().stream().mapToLong(Lines.Size::lines).findAny();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var ledger = new Ledger();
    var total = new LongAdder();
    var read = lines.read(job, resources, () -> new Parser(sinks.get(), ledger, total));
    var summary =
        new InputSummary(name(), 0, read.skippedTitles(), read.skipped())
            .plus(ledger.summary(name(), total.sum()));
    if (summary.count() + summary.skipped(Skipped.IPV6) == 0
        && !lines.selection().picksCells()
        && !read.skippedTitles().isEmpty()) {
      throw new BitsieveException(
          name()
              + " has text, but no value at all: "
              + IntegerAdvice.explain(read.skippedTitles().getFirst(), true));
    }
    return summary;
  }

  /// One thread's parser.
  private final class Parser implements Lines.Sink {
    private final Sink sink;
    private final Ledger ledger;
    private final LongAdder total;
    private final IntegerLine unusual = new IntegerLine(lines.selection(), this::add);
    private final int[] batch = new int[BATCH];
    private int size;
    private long passedOn;

    Parser(Sink sink, Ledger ledger, LongAdder total) {
      this.sink = sink;
      this.ledger = ledger;
      this.total = total;
    }

    @Override
    public void accept(LineBlock block) {
      for (int line = 0; line < block.count(); ) {
        line = parsePlain(block, line);
        if (size == BATCH) {
          flush();
        } else if (line < block.count()) {
          parseUnusual(block, line++);
        }
      }
    }

    /// Goes on until the batch is full or a line is unusual, and returns that line.
    private int parsePlain(LineBlock block, int from) {
      int to = Math.min(block.count(), from + BATCH - size);
      int shift = size - from;
      int line = from;
      for (; line < to; line++) {
        long value = block.plainNumber(line);
        if (value >>> 32 != 0) {
          break;
        }
        batch[line + shift] = (int) value;
      }
      size += line - from;
      return line;
    }

    private void parseUnusual(LineBlock block, int line) {
      byte[] bytes = block.bytes();
      int start = block.start(line);
      int end = block.end(line);
      long address = IntegerParser.value(bytes, start, end);
      if (address != IntegerParser.INVALID) {
        add(address, address);
      } else if (unusual.parse(bytes, start, end)) {
        var reason = unusual.whySkipped(bytes, start, end);
        if (reason != null) {
          ledger.skip(reason, 1);
        }
      } else {
        boolean mayBeTitle =
            line == 0 && block.sequence() == 0 && block.text(line).matches(".*\\p{L}{3}.*");
        throw new BitsieveException(
            block.place(line)
                + ": "
                + unusual.problem(bytes, start, end)
                + (mayBeTitle
                    ? " If it is a title, use " + Titles.skipping(block.lineNumber(line)) + "."
                    : ""));
      }
    }

    private void add(long first, long last) {
      if (first == last) {
        batch[size++] = (int) first;
        if (size == BATCH) {
          flush();
        }
      } else {
        flush();
        sink.range(first, last + 1);
        passedOn += last + 1 - first;
        Job.checkStop();
      }
    }

    private void flush() {
      if (size > 0) {
        sink.values(batch, size);
        passedOn += size;
        size = 0;
      }
    }

    @Override
    public void finish() {
      flush();
      total.add(passedOn);
      sink.finish();
    }
  }
}
