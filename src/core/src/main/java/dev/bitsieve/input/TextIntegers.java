package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.JobStoppedException;
import dev.bitsieve.job.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Integers written as text, parsed on all threads.
final class TextIntegers extends Integers {
  private static final int MAX_TITLES = 5;

  private final Lines lines;
  private final @Nullable Character separator;

  TextIntegers(Lines lines, @Nullable Character separator) {
    this.lines = lines;
    this.separator = separator;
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
  public OptionalLong maxItems() {
    return lines.size().isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(extent().amount() / 2 + 1);
  }

  @Override
  public OptionalLong likelyItems() {
    return separator != null
        ? maxItems()
        : lines.size().stream().mapToLong(Lines.Size::lines).findAny();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var titles = new Titles();
    var total = new LongAdder();
    var blanks = new LongAdder();
    var read = lines.read(job, resources, () -> new Parser(sinks.get(), titles, total, blanks));
    titles.requireValueBelow();
    var skipped = Stream.concat(read.skippedTitles().stream(), titles.skipped.stream()).toList();
    return new InputSummary(name(), total.sum(), skipped, read.emptyCells() + blanks.sum());
  }

  /// The text above the first value. Until that value is found, blocks are parsed in order.
  private final class Titles {
    private final List<String> skipped = new ArrayList<>();
    private String firstError = "";
    private volatile boolean over = lines.isColumn() || lines.isFragment();
    private long nextBlock;

    synchronized void awaitTurn(LineBlock block) {
      try {
        while (!over && nextBlock != block.sequence()) {
          wait();
        }
      } catch (InterruptedException _) {
        throw new JobStoppedException();
      }
    }

    synchronized void endTurn(boolean foundValue) {
      if (foundValue) {
        over = true;
      }
      nextBlock++;
      notifyAll();
    }

    synchronized boolean skip(String text, String error) {
      if (skipped.size() == MAX_TITLES || IntegerParser.looksLikeNumber(text)) {
        return false;
      }
      firstError = skipped.isEmpty() ? error : firstError;
      return skipped.add(text);
    }

    void requireValueBelow() {
      if (!over && !skipped.isEmpty()) {
        throw new BitsieveException(firstError + " The file has no value at all.");
      }
    }
  }

  /// One thread's parser.
  private final class Parser implements Lines.Sink {
    private final Sink sink;
    private final Titles titles;
    private final LongAdder total;
    private final LongAdder blankCells;
    private final boolean isColumn = lines.isColumn();
    private final int[] batch = new int[BATCH];
    private int size;
    private long passedOn;

    Parser(Sink sink, Titles titles, LongAdder total, LongAdder blankCells) {
      this.sink = sink;
      this.titles = titles;
      this.total = total;
      this.blankCells = blankCells;
    }

    @Override
    public void accept(LineBlock block) {
      int line = titles.over ? 0 : passTitles(block);
      while (line < block.count()) {
        line = parsePlain(block, line);
        if (size == BATCH) {
          flush();
        } else if (line < block.count() && !parseLine(block, line++)) {
          throw new BitsieveException(error(block, line - 1));
        }
      }
    }

    /// Goes on until the batch is full or a line is unusual, and returns that line.
    private int parsePlain(LineBlock block, int from) {
      int to = Math.min(block.count(), from + BATCH - size);
      int shift = size - from;
      int line = from;
      for (; line < to; line++) {
        long value =
            IntegerParser.plainDecimal(block.bytes, block.starts[line], block.length(line));
        if (value == IntegerParser.INVALID) {
          break;
        }
        batch[line + shift] = (int) value;
      }
      size += line - from;
      return line;
    }

    private int passTitles(LineBlock block) {
      titles.awaitTurn(block);
      int line = 0;
      if (!titles.over) {
        for (; line < block.count() && passedOn + size == 0; line++) {
          if (!parseLine(block, line)
              && (passedOn + size > 0 || !titles.skip(content(block, line), error(block, line)))) {
            throw new BitsieveException(error(block, line));
          }
        }
        titles.endTurn(passedOn + size > 0);
      }
      return line;
    }

    private boolean parseLine(LineBlock block, int line) {
      int start = block.start(line);
      int end = contentEnd(block, line);
      if (separator != null) {
        for (int next; (next = IntegerParser.indexOf(block.bytes, separator, start, end)) < end; ) {
          if (!parseItem(block.bytes, start, next)) {
            return false;
          }
          start = next + 1;
        }
      }
      return parseItem(block.bytes, start, end);
    }

    /// In a cell, `#` starts no comment: a spreadsheet's `#N/A` must not pass as nothing.
    private int contentEnd(LineBlock block, int line) {
      int end = block.ends[line];
      return isColumn ? end : IntegerParser.indexOf(block.bytes, '#', block.start(line), end);
    }

    private boolean parseItem(byte[] bytes, int from, int to) {
      int start = from;
      int end = to;
      while (start < end && isSpace(bytes[start])) {
        start++;
      }
      while (start < end && isSpace(bytes[end - 1])) {
        end--;
      }
      if (end - start >= 2 && bytes[start] == '"' && bytes[end - 1] == '"') {
        start++;
        end--;
      }
      if (start == end) {
        blankCells.add(isColumn ? 1 : 0);
        return true;
      }
      long value = IntegerParser.valueOrWholeDecimal(bytes, start, end);
      if (value != IntegerParser.INVALID) {
        batch[size++] = (int) value;
        if (size == BATCH) {
          flush();
        }
        return true;
      }
      long range = IntegerParser.cidr(bytes, start, end);
      if (range != IntegerParser.INVALID) {
        long length = 1L << (range & 63);
        flush();
        sink.range(range >>> 6, (range >>> 6) + length);
        passedOn += length;
        Job.checkStop();
      }
      return range != IntegerParser.INVALID;
    }

    private static boolean isSpace(byte b) {
      return b == ' ' || b == '\t' || b == '\r';
    }

    private String content(LineBlock block, int line) {
      int start = block.start(line);
      return new String(block.bytes, start, contentEnd(block, line) - start, UTF_8).strip();
    }

    private String error(LineBlock block, int line) {
      return "%s, line %d: %s"
          .formatted(
              name(),
              block.lineNumber(line),
              IntegerParser.explain(content(block, line), !isColumn && separator == null));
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
