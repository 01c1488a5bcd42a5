package dev.bitsieve.input.number;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Pieces;
import java.util.OptionalLong;
import java.util.function.Supplier;

/// Integers of which any stretch can be had directly, so that threads need not take turns.
public class IndexedIntegers extends Integers {
  private static final long MAX_COUNT = 1L << 50;

  private final InputSummary summary;
  private final long count;
  private final Stretches stretches;

  /// Copies `count` values from place `from` to the start of an array of [#BATCH].
  public interface Stretches {
    void copy(long from, int count, int[] to);
  }

  public IndexedIntegers(String name, long count, Stretches stretches) {
    this(new InputSummary(name, count), stretches);
  }

  public IndexedIntegers(InputSummary summary, Stretches stretches) {
    count = summary.count();
    if (count < 0 || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "The number of values must be from 0 to 2^50, but is " + Quantities.count(count) + ".");
    }
    this.summary = summary;
    this.stretches = stretches;
  }

  @Override
  public String name() {
    return summary.name();
  }

  @Override
  public Extent extent() {
    return new Extent(count, Unit.VALUES);
  }

  @Override
  public OptionalLong maxItems() {
    return OptionalLong.of(count);
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var pieces = new Pieces(count, 16 * BATCH);
    job.parallel(
        pieces.threads(resources.threads()),
        _ -> {
          var sink = sinks.get();
          var batch = new int[BATCH];
          pieces.forEach((from, length) -> {
            for (int done = 0; done < length; done += BATCH) {
              int size = Math.min(BATCH, length - done);
              stretches.copy(from + done, size, batch);
              sink.values(batch, size);
            }
            job.advance(length);
          });
          sink.finish();
        });
    return summary;
  }
}
