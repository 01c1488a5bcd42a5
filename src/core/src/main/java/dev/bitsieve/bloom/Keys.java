package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.IntegerKeys;
import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyReading;
import dev.bitsieve.bloom.internal.key.KeyText;
import dev.bitsieve.bloom.internal.key.LineKeys;
import dev.bitsieve.bloom.internal.key.RelayedKeys;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Pieces;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Many keys of one kind, for a filter to add or look up on all cores.
@SuppressWarnings("exports") // the part that is for filters
public abstract class Keys {
  private static final int PIECE = 16 * KeyBatch.CAPACITY;

  /// Takes the batches that one thread reads.
  public interface Sink extends Consumer<KeyBatch> {
    default void finish() {}
  }

  final KeyKind kind;

  protected Keys(KeyKind kind) {
    this.kind = kind;
  }

  public static Keys of(long[] keys) {
    return new Indexed(KeyKind.INTEGER, keys.length, () -> new KeyBatch.OfLongs(keys));
  }

  public static Keys of(double[] keys) {
    return numbers(KeyKind.DOUBLE, keys.length, i -> KeyText.bitsOf(keys[(int) i]));
  }

  public static Keys of(String[] keys) {
    return bytes(KeyKind.TEXT, keys.length, (i, into) -> into.set(keys[(int) i]));
  }

  public static Keys of(Collection<String> keys) {
    return of(keys.toArray(String[]::new));
  }

  public static Keys of(UUID[] keys) {
    return ofUuids(keys.length, i -> keys[(int) i]);
  }

  /// Each value is an integer key.
  public static Keys of(Integers values) {
    return new IntegerKeys(values);
  }

  /// Each line is a key, as text.
  public static Keys of(Lines lines) {
    return of(lines, KeyKind.TEXT);
  }

  /// Each line is a key: its text, or the 64-bit integer, double or UUID that it spells.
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
    return bytes(KeyKind.TEXT, count, (i, into) -> into.set(key.apply(i)));
  }

  /// Likewise for integers.
  public static Keys ofIntegers(long count, LongUnaryOperator key) {
    return numbers(KeyKind.INTEGER, count, key);
  }

  /// Likewise for UUIDs.
  public static Keys ofUuids(long count, LongFunction<UUID> key) {
    return bytes(KeyKind.UUID, count, (i, into) -> into.set(key.apply(i)));
  }

  public final KeyKind kind() {
    return kind;
  }

  /// `queries`, read in the form in which `keys` are, as a filter of those would read them.
  public static Lines readAlike(Lines keys, Lines queries) {
    return KeyReading.of(keys).applyTo(queries);
  }

  /// Gives `action` each key on this thread, as bytes: UTF-8 for text, eight little-endian bytes
  /// for a number, and sixteen for a UUID.
  public final InputSummary forEach(Consumer<byte[]> action) {
    return forEach(Resources.defaults().withThreads(1), action);
  }

  /// Likewise, from as many threads as `resources` allow.
  public final InputSummary forEach(Resources resources, Consumer<byte[]> action) {
    Sink each =
        batch -> {
          var key = KeyBytes.ofThread();
          for (int i = 0; i < batch.count; i++) {
            action.accept(batch.key(i, key).toArray());
          }
        };
    return read("Reading", resources, () -> each);
  }

  /// Those whose bytes pass `test`, which is called from several threads.
  public final Keys where(Predicate<byte[]> test) {
    return new RelayedKeys(this, sink -> RelayedKeys.selecting(test, sink), _ -> {});
  }

  /// The same keys, each of which advances `job` as it is read.
  public final Keys advancing(Job job) {
    return new RelayedKeys(this, sink -> RelayedKeys.counting(job, sink), _ -> {});
  }

  /// The same keys, which tell `listener` what each reading of them came to.
  public final Keys whenRead(Consumer<InputSummary> listener) {
    return new RelayedKeys(this, sink -> sink, listener);
  }

  private interface Encoder {
    KeyBytes encode(long index, KeyBytes into);
  }

  private static Keys bytes(KeyKind kind, long count, Encoder encoder) {
    return new Indexed(
        kind,
        count,
        () ->
            new KeyBatch() {
              @Override
              public KeyBytes key(int i, KeyBytes into) {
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
              public long number(int i) {
                return number.applyAsLong(first + i);
              }
            });
  }

  // The rest is for filters.

  /// How they are read, if they are lines.
  public @Nullable KeyReading reading() {
    return null;
  }

  /// The same keys, read as a filter's own were.
  public Keys readAs(KeyReading reading) {
    return this;
  }

  /// About how many keys there are, or `Long.MAX_VALUE` if that is unknown.
  public abstract long estimatedCount();

  /// The most keys that there can be.
  public long maxCount() {
    return Long.MAX_VALUE;
  }

  /// Gives all keys to sinks, one for each thread, as a job whose title starts with `verb`.
  public abstract InputSummary read(String verb, Resources resources, Supplier<Sink> sinks);

  private static final class Indexed extends Keys {
    private final long count;
    private final Supplier<KeyBatch> batches;

    Indexed(KeyKind kind, long count, Supplier<KeyBatch> batches) {
      super(kind);
      this.count = count;
      this.batches = batches;
    }

    @Override
    public Keys readAs(KeyReading reading) {
      if (kind() != KeyKind.TEXT || !reading.rewritesKeys()) {
        return this;
      }
      return new Indexed(
          KeyKind.TEXT,
          count,
          () ->
              new KeyBatch() {
                private final KeyBatch given = batches.get();

                @Override
                public KeyBytes key(int i, KeyBytes into) {
                  given.first = first;
                  return reading.applyTo(given.key(i, into));
                }
              });
    }

    @Override
    public long maxCount() {
      return count;
    }

    @Override
    public long estimatedCount() {
      return count;
    }

    @Override
    public InputSummary read(String verb, Resources resources, Supplier<Sink> sinks) {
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
                    pieces.forEach((from, length) -> {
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
    public KeyReading reading() {
      return KeyReading.of(lines);
    }

    @Override
    public Keys readAs(KeyReading reading) {
      return new OfLines(reading.applyTo(lines), kind());
    }

    @Override
    public long estimatedCount() {
      return lines.size().map(Lines.Size::lines).orElse(Long.MAX_VALUE);
    }

    @Override
    public InputSummary read(String verb, Resources resources, Supplier<Sink> sinks) {
      Supplier<Lines.Sink> readers =
          () ->
              new Lines.Sink() {
                private final Sink sink = sinks.get();
                private final LineKeys keys = new LineKeys(kind());

                @Override
                public void accept(LineBlock block) {
                  keys.forEachBatch(block, sink);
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
