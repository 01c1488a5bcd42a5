package dev.bitsieve.bloom.internal.key;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Pieces;
import java.util.function.Supplier;

/// Unsigned 32-bit values as integer keys.
public final class IntegerKeys extends Keys {
  private final Integers values;

  public IntegerKeys(Integers values) {
    super(KeyKind.INTEGER);
    this.values = values;
  }

  @Override
  public long estimatedCount() {
    return values.likelyItems().orElse(Long.MAX_VALUE);
  }

  @Override
  public InputSummary read(String verb, Resources resources, Supplier<Sink> sinks) {
    return values.read(verb + " " + values.name(), resources, () -> new Widening(sinks.get()));
  }

  /// Turns one thread's unsigned values and ranges into batches.
  private static final class Widening implements Integers.Sink {
    private final long[] widened = new long[Integers.BATCH];
    private final KeyBatch batch = new KeyBatch.OfLongs(widened);
    private final Sink sink;

    Widening(Sink sink) {
      this.sink = sink;
    }

    @Override
    public void values(int[] values, int count) {
      for (int i = 0; i < count; i++) {
        widened[i] = Integer.toUnsignedLong(values[i]);
      }
      batch.forEachIn(0, count, sink);
    }

    @Override
    public void range(long from, long to) {
      new Pieces(to - from, widened.length)
          .forEach((at, length) -> {
            for (int i = 0; i < length; i++) {
              widened[i] = from + at + i;
            }
            batch.forEachIn(0, length, sink);
          });
    }

    @Override
    public void finish() {
      sink.finish();
    }
  }
}
