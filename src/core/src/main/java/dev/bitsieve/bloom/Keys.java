package dev.bitsieve.bloom;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/// Many keys of one kind, for a filter to add or look up on all cores.
public abstract class Keys {
  private static final int PIECE = 16 * KeyBatch.CAPACITY;

  /// Takes the batches that one thread reads.
  interface Sink extends Consumer<KeyBatch> {
    default void finish() {}
  }

  final KeyKind kind;

  private Keys(KeyKind kind) {
    this.kind = kind;
  }

  public static Keys of(long[] keys) {
    return new Indexed(KeyKind.INTEGER, keys.length, () -> new KeyBatch.OfLongs(keys));
  }

  public static Keys of(double[] keys) {
    return numbers(KeyKind.DOUBLE, keys.length, i -> KeyKind.bitsOf(keys[(int) i]));
  }

  public static Keys of(String[] keys) {
    return text(keys.length, (i, into) -> into.set(keys[(int) i]));
  }

  public static Keys of(Collection<String> keys) {
    return of(keys.toArray(String[]::new));
  }

  /// Each line is a key, as text.
  public static Keys of(Lines lines) {
    return of(lines, KeyKind.TEXT);
  }

  /// Each line is a key: its text, or the 64-bit integer or double that it spells.
  public static Keys of(Lines lines, KeyKind kind) {
    return new OfLines(lines, kind);
  }

  /// The integers from `from` up to, but not including, `to`.
  public static Keys range(long from, long to) {
    if (to < from || to - from < 0) {
      throw new IllegalArgumentException(
          "The range from " + from + " up to " + to + " is reversed or too long.");
    }
    return numbers(KeyKind.INTEGER, to - from, i -> from + i);
  }

  /// The byte arrays that `key` gives for 0 up to `count`. It is called from several threads.
  public static Keys ofBytes(long count, LongFunction<byte[]> key) {
    return text(count, (i, into) -> into.set(key.apply(i)));
  }

  private interface Encoder {
    KeyBytes encode(long index, KeyBytes into);
  }

  private static Keys text(long count, Encoder encoder) {
    return new Indexed(
        KeyKind.TEXT,
        count,
        () ->
            new KeyBatch() {
              @Override
              KeyBytes key(int i, KeyBytes into) {
                return encoder.encode(first + i, into);
              }
            });
  }

  private static Keys numbers(KeyKind kind, long count, LongUnaryOperator number) {
    return new Indexed(
        kind,
        count,
        () ->
            new KeyBatch.OfNumbers() {
              @Override
              long number(int i) {
                return number.applyAsLong(first + i);
              }
            });
  }

  /// About how many keys there are, or `Long.MAX_VALUE` if that is unknown.
  abstract long estimatedCount();

  /// Gives all keys to sinks, one for each thread, as a job whose title starts with `verb`.
  abstract InputSummary read(String verb, Resources resources, Supplier<Sink> sinks);

  private static final class Indexed extends Keys {
    private final long count;
    private final Supplier<KeyBatch> batches;

    Indexed(KeyKind kind, long count, Supplier<KeyBatch> batches) {
      super(kind);
      this.count = count;
      this.batches = batches;
    }

    @Override
    long estimatedCount() {
      return count;
    }

    @Override
    InputSummary read(String verb, Resources resources, Supplier<Sink> sinks) {
      var pieces = new Pieces(count, PIECE);
      Job.run(
          verb + " keys",
          count,
          Unit.KEYS,
          job ->
              job.parallel(
                  new Pieces(count, 8 * PIECE).threads(resources.threads()),
                  _ -> {
                    var sink = sinks.get();
                    var batch = batches.get();
                    pieces.forEach(
                        (from, length) -> {
                          batch.forEachIn(from, length, sink);
                          job.advance(length);
                        });
                    sink.finish();
                  }));
      return new InputSummary("keys", count);
    }
  }

  private static final class OfLines extends Keys {
    private final Lines lines;

    OfLines(Lines lines, KeyKind kind) {
      super(kind);
      this.lines = lines;
    }

    @Override
    long estimatedCount() {
      return lines.size().map(Lines.Size::lines).orElse(Long.MAX_VALUE);
    }

    @Override
    InputSummary read(String verb, Resources resources, Supplier<Sink> sinks) {
      Supplier<Lines.Sink> readers =
          () ->
              new Lines.Sink() {
                private final Sink sink = sinks.get();
                private LineBlock current = new LineBlock();
                private final KeyBatch batch = KeyBatch.ofLines(kind, lines.name(), () -> current);

                @Override
                public void accept(LineBlock block) {
                  current = block;
                  batch.forEachIn(0, block.count(), sink);
                }

                @Override
                public void finish() {
                  sink.finish();
                }
              };
      return Job.call(
          verb + " " + lines.name(),
          lines.extent().amount(),
          Unit.BYTES,
          job -> lines.read(job, resources, readers));
    }
  }
}
