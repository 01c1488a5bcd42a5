package dev.bitsieve.bloom.internal.key;

import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Other keys, which pass through a relay on their way to each sink.
public final class RelayedKeys extends Keys {
  private static final int KEYS_BETWEEN_REPORTS = 1 << 14;

  private final Keys source;
  private final UnaryOperator<Sink> relay;
  private final Consumer<InputSummary> listener;

  public RelayedKeys(Keys source, UnaryOperator<Sink> relay, Consumer<InputSummary> listener) {
    super(source.kind());
    this.source = source;
    this.relay = relay;
    this.listener = listener;
  }

  public static Sink selecting(Predicate<byte[]> test, Sink sink) {
    var selected = new Selected();
    return new Sink() {
      @Override
      public void accept(KeyBatch batch) {
        var key = KeyBytes.ofThread();
        selected.all = batch;
        selected.count = batch.list(i -> test.test(batch.key(i, key).toArray()));
        sink.accept(selected);
      }

      @Override
      public void finish() {
        sink.finish();
      }
    };
  }

  public static Sink counting(Job job, Sink sink) {
    return new Sink() {
      private int unreported;

      @Override
      public void accept(KeyBatch batch) {
        unreported += batch.count;
        sink.accept(batch);
        if (unreported >= KEYS_BETWEEN_REPORTS) {
          job.advance(unreported);
          unreported = 0;
        }
      }

      @Override
      public void finish() {
        sink.finish();
        job.advance(unreported);
      }
    };
  }

  /// The keys that another batch lists as its matches.
  private static final class Selected extends KeyBatch {
    private KeyBatch all = this;

    @Override
    public void hash(KeyHasher hasher) {
      all.hash(hasher);
      for (int i = 0; i < count; i++) {
        hashes[i] = all.hashes[all.matches[i]];
      }
    }

    @Override
    public KeyBytes key(int i, KeyBytes into) {
      return all.key(all.matches[i], into);
    }
  }

  @Override
  public @Nullable KeyReading reading() {
    return source.reading();
  }

  @Override
  public Keys readAs(KeyReading reading) {
    return new RelayedKeys(source.readAs(reading), relay, listener);
  }

  @Override
  public long estimatedCount() {
    return source.estimatedCount();
  }

  @Override
  public long maxCount() {
    return source.maxCount();
  }

  @Override
  public InputSummary read(String verb, Resources resources, Supplier<Sink> sinks) {
    var summary = source.read(verb, resources, () -> relay.apply(sinks.get()));
    listener.accept(summary);
    return summary;
  }
}
