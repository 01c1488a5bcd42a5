package dev.bitsieve.bloom;

import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.internal.SavedReader;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// A compact set that may wrongly say "yes" but never wrongly says "no".
///
/// A filter holds one [KeyKind], fixed by its first key; asking with another is an error. Lookups
/// are safe from several threads while nothing is being added.
public abstract sealed class Filter permits HashedFilter, AllowList {
  Filter() {}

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

  public final boolean mightContain(long key) {
    requireKind(KeyKind.INTEGER);
    return test(key);
  }

  public final boolean mightContain(double key) {
    requireKind(KeyKind.DOUBLE);
    return test(KeyKind.bitsOf(key));
  }

  public final boolean mightContain(String key) {
    requireKind(KeyKind.TEXT);
    return test(KeyBytes.ofThread().set(key));
  }

  public final boolean mightContain(byte[] key) {
    requireKind(KeyKind.TEXT);
    return test(KeyBytes.ofThread().set(key));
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

  /// How many of `keys` it might contain, looked up on all cores.
  public final long countMatches(Keys keys) {
    return countMatches(keys, Resources.defaults());
  }

  public final long countMatches(Keys keys, Resources resources) {
    requireKind(keys.kind);
    return count(keys, resources);
  }

  long count(Keys keys, Resources resources) {
    var matches = new LongAdder();
    keys.read("Looking up", resources, () -> batch -> matches.add(match(batch)));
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
    requireKind(keys.kind);
    var answers = new boolean[count];
    Keys.Sink marker =
        batch -> {
          for (int i = match(batch) - 1; i >= 0; i--) {
            answers[(int) batch.first + batch.matches[i]] = true;
          }
        };
    keys.read("Looking up", Resources.defaults(), () -> marker);
    return answers;
  }

  /// Removes from `block` the lines that it certainly does not contain, reading them as keys of
  /// `kind`. Messages call their file `name`.
  public final void retainMatches(LineBlock block, KeyKind kind, String name) {
    requireKind(kind);
    var batch = KeyBatch.ofLines(kind, name, () -> block);
    var matches = new int[block.count()];
    var found = new int[1];
    batch.forEachIn(
        0,
        block.count(),
        _ -> {
          int matched = match(batch);
          for (int i = 0; i < matched; i++) {
            matches[found[0] + i] = (int) batch.first + batch.matches[i];
          }
          found[0] += matched;
        });
    block.retain(matches, found[0]);
  }

  /// The kind of its keys, once it has any.
  public final Optional<KeyKind> keyKind() {
    return Optional.ofNullable(kind());
  }

  /// The size of its table, m.
  public abstract long bits();

  /// The share of its places that are in use, from 0 to 1.
  public abstract double fill();

  /// How many different keys it holds, judging by its bits; infinite once all are set.
  public abstract double estimatedKeys();

  /// The chance that a key that was never added matches now.
  public abstract double currentRate();

  /// Whether it holds clearly more keys than it was made for, and so errs more than planned.
  public abstract boolean isOverfull();

  abstract @Nullable KeyKind kind();

  abstract boolean test(long number);

  abstract boolean test(KeyBytes key);

  /// Lists the keys that it might contain in `batch.matches`, and returns how many there are.
  abstract int match(KeyBatch batch);

  abstract void write(SavedWriter out);

  final void requireKind(KeyKind asked) {
    var held = kind();
    if (held != asked && held != null) {
      throw new IllegalArgumentException(
          "This filter holds %s, but was given %s. Convert the key: 7, 7.0 and \"7\" are different keys."
              .formatted(held.plural, asked.plural));
    }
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
