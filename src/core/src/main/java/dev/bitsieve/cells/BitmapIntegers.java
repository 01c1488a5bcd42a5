package dev.bitsieve.cells;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Pieces;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// The values that a bitmap holds when they are read.
public final class BitmapIntegers extends Integers {
  private static final int PIECE_WORDS = 1 << 14;

  private final long[] words;
  private final String name;
  private final long ownBytes;

  public BitmapIntegers(long[] words) {
    this(words, "bitmap", 0);
  }

  private BitmapIntegers(long[] words, String name, long ownBytes) {
    this.words = words;
    this.name = name;
    this.ownBytes = ownBytes;
  }

  /// For a bitmap that is in memory only to be read, and so counts against a job's budget.
  public Integers loadedFrom(Path file) {
    return new BitmapIntegers(words, file.toString(), 8L * words.length);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long readingMemory() {
    return ownBytes;
  }

  @Override
  public Extent extent() {
    return new Extent(8L * words.length, Unit.BYTES);
  }

  @Override
  public OptionalLong maxItems() {
    return OptionalLong.of(Words.count(words));
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var pieces = new Pieces(words.length, PIECE_WORDS);
    var count = new LongAdder();
    job.parallel(
        pieces.threads(resources.threads()),
        _ -> {
          var sink = sinks.get();
          var batch = new int[BATCH];
          pieces.forEach((from, length) -> {
            count.add(give((int) from, (int) from + length, batch, sink));
            job.advance(8L * length);
          });
          sink.finish();
        });
    return new InputSummary(name(), count.sum());
  }

  private int give(int from, int to, int[] batch, Sink sink) {
    int set = Words.count(words, from, to);
    if (set == 64 * (to - from)) {
      sink.range(64L * from, 64L * to);
      return set;
    }
    int count = 0;
    for (int i = from; i < to && set > 0; i++) {
      count = words[i] == 0 ? count : Words.listBits(words[i], 64 * i, batch, count);
      if (count > BATCH - 2 * 64 || i == to - 1) {
        sink.values(batch, count);
        count = 0;
      }
    }
    return set;
  }
}
