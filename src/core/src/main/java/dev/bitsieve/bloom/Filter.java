package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyReading;
import dev.bitsieve.bloom.internal.key.KeyText;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.input.Lines;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// A compact set that may wrongly say "yes" but never wrongly says "no".
///
/// A filter holds one [KeyKind], fixed by its first key; asking with another is an error. One that
/// was built from [Lines] reads later lines in the same way. Lookups are safe from several threads
/// while nothing is being added.
public abstract sealed class Filter permits HashedFilter, AllowList {
  /// A labelled figure of a filter's shape, already written for reading.
  public record Figure(String label, String value) {}

  Filter() {}

  /// Whether `file` starts as one that bitsieve saved.
  public static boolean recognises(Path file) {
    return SavedReader.recognises(file);
  }

  /// Opens a saved filter of any type.
  public static Filter load(Path file) {
    return SavedReader.load(file, SavedFilters::read);
  }

  /// Opens a saved filter that must be of this type.
  public static <T extends Filter> T load(Path file, Class<T> type) {
    var filter = load(file);
    if (!type.isInstance(filter)) {
      throw new BitsieveException(
          "%s holds a %s, not a %s. Filter.load(file) opens either."
              .formatted(file, filter.getClass().getSimpleName(), type.getSimpleName()));
    }
    return type.cast(filter);
  }

  /// Writes a file that appears whole or not at all.
  public final void save(Path file) {
    SavedWriter.save(file, this::write);
  }

  /// Writes what [#save] would to a stream, which it leaves open.
  public final void writeTo(OutputStream out) throws IOException {
    SavedWriter.save(out, this::write);
  }

  /// False if the key was certainly never added; true if it was, or is a false positive.
  public final boolean mightContain(long key) {
    requireKind(KeyKind.INTEGER);
    return test(key);
  }

  public final boolean mightContain(double key) {
    requireKind(KeyKind.DOUBLE);
    return test(KeyText.bitsOf(key));
  }

  /// False if the key was certainly never added; true if it was, or is a false positive.
  public final boolean mightContain(String key) {
    return test(bytesOf(key));
  }

  public final boolean mightContain(byte[] key) {
    return test(bytesOf(key));
  }

  public final boolean mightContain(UUID key) {
    return test(bytesOf(key));
  }

  public final long countMatches(long[] keys) {
    return countMatches(Keys.of(keys));
  }

  public final long countMatches(String[] keys) {
    return countMatches(Keys.of(keys));
  }

  public final long countMatches(Lines keys) {
    return countMatches(Keys.of(keys));
  }

  public final long countMatches(Integers keys) {
    return countMatches(Keys.of(keys));
  }

  /// How many of `keys` it might contain, looked up on all cores.
  public final long countMatches(Keys keys) {
    return countMatches(keys, Resources.defaults());
  }

  public final long countMatches(Keys keys, Resources resources) {
    return count(readAlike(keys), resources);
  }

  long count(Keys keys, Resources resources) {
    var matches = new LongAdder();
    keys.read("Looking up", resources, () -> batch -> matches.add(count(batch)));
    return matches.sum();
  }

  /// The answer for each key, in order.
  public final boolean[] mightContainEach(long[] keys) {
    return answers(Keys.of(keys), keys.length);
  }

  public final boolean[] mightContainEach(String[] keys) {
    return answers(Keys.of(keys), keys.length);
  }

  private boolean[] answers(Keys keys, int count) {
    var answers = new boolean[count];
    Keys.Sink marker =
        batch -> {
          for (int i = match(batch) - 1; i >= 0; i--) {
            answers[(int) batch.first + batch.matches[i]] = true;
          }
        };
    readAlike(keys).read("Looking up", Resources.defaults(), () -> marker);
    return answers;
  }

  /// Writes, in order, the lines that it might contain, read as keys of `kind`. Each block of them
  /// is flushed, so a slow pipe is answered as it comes. The memory of `resources` includes the
  /// filter itself.
  public final Query writeMatches(
      Lines lines, KeyKind kind, OutputStream out, Resources resources) {
    requireKind(kind);
    long taken = bits() / 8 + lines.readingMemory();
    resources.require(
        taken,
        lines.readingMemory() == 0
            ? "This filter"
            : "This filter, with the unpacking of " + lines.name() + ",");
    var reading = reading();
    var spare = resources.withMemory(Math.max(1, resources.memory() - taken));
    return Query.run(this, reading == null ? lines : reading.applyTo(lines), kind, out, spare);
  }

  /// How its keys were read, if they came from lines. Other keys and queries are read alike.
  public final Optional<KeyForm> keyForm() {
    return Optional.ofNullable(reading()).map(KeyReading::form);
  }

  /// The kind of its keys, once it has any.
  public final Optional<KeyKind> keyKind() {
    return Optional.ofNullable(kind());
  }

  public abstract FilterType type();

  /// The figures that give its shape, such as m and k.
  public abstract List<Figure> figures();

  /// The size of its table.
  public abstract long bits();

  /// The places in its table, as a picture shows them: bits, counters or slots.
  public long places() {
    return bits();
  }

  /// How many places from `from` up to `to` are set.
  public abstract long countSet(long from, long to);

  /// The share of its places that are in use, from 0 to 1.
  public double fill() {
    return (double) countSet(0, places()) / (double) places();
  }

  /// How many different keys it holds, judging by its bits; infinite once all are set.
  public abstract double estimatedKeys();

  /// The chance that a key that was never added matches now.
  public abstract double currentRate();

  /// Whether it holds clearly more keys than it was made for, and so errs more than planned.
  public abstract boolean isOverfull();

  abstract @Nullable KeyKind kind();

  abstract @Nullable KeyReading reading();

  abstract boolean test(long number);

  abstract boolean test(KeyBytes key);

  /// Lists the keys that it might contain in `batch.matches`, and returns how many there are.
  abstract int match(KeyBatch batch);

  /// As [#match], but it need not list them.
  int count(KeyBatch batch) {
    return match(batch);
  }

  abstract void write(SavedWriter out);

  final boolean rewritesKeys() {
    var reading = reading();
    return reading != null && reading.rewritesKeys();
  }

  /// `keys`, which must be of its kind, read as its own were.
  final Keys readAlike(Keys keys) {
    requireKind(keys.kind);
    var reading = reading();
    return reading == null ? keys : keys.readAs(reading);
  }

  final KeyBytes bytesOf(String key) {
    requireKind(KeyKind.TEXT);
    return inKeyForm(KeyBytes.ofThread().set(key));
  }

  final KeyBytes bytesOf(byte[] key) {
    requireKind(KeyKind.TEXT);
    return inKeyForm(KeyBytes.ofThread().set(key));
  }

  final KeyBytes bytesOf(UUID key) {
    requireKind(KeyKind.UUID);
    return KeyBytes.ofThread().set(key);
  }

  private KeyBytes inKeyForm(KeyBytes key) {
    var reading = reading();
    return reading == null ? key : reading.applyTo(key);
  }

  final void requireKind(KeyKind asked) {
    var held = kind();
    if (held != asked && held != null) {
      throw new IllegalArgumentException(
          "This filter holds %s, but was given %s. Convert the key: 7, 7.0 and \"7\" are different keys."
              .formatted(held.plural(), asked.plural()));
    }
  }

  /// [#keyForm()] in words, such as `raw, trimmed`.
  public final String describeKeyForm() {
    return Objects.toString(reading(), "as given");
  }

  /// [#estimatedKeys()] in words.
  public final String describeKeys() {
    double keys = estimatedKeys();
    return Double.isFinite(keys)
        ? "about " + Quantities.count(Math.round(keys), "key")
        : "too many keys to estimate";
  }

  @Override
  public final String toString() {
    return "%s: %s, %s, false positive rate %s%s"
        .formatted(
            getClass().getSimpleName(),
            Quantities.count(bits(), "bit"),
            describeKeys(),
            Quantities.rate(currentRate()),
            isOverfull() ? ", OVERFULL" : "");
  }
}
