package dev.bitsieve.sweep.internal.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.sets.Settings;
import dev.bitsieve.shard.LineReport;
import dev.bitsieve.shard.LineSets;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The different keys of a user's lines, and perhaps their absent keys. Many wait in scratch.
public final class RealKeys implements SweepKeys {
  private final KeyKind kind;
  private final Settings settings;
  private final List<String> notes = new ArrayList<>();
  private @Nullable KeyPool members;
  private @Nullable KeyPool absent;

  public RealKeys(KeyKind kind, Settings settings) {
    this.kind = kind;
    this.settings = settings;
  }

  /// Reads each input once, so either may be a pipe.
  public void read(Lines keys, @Nullable Lines queries, long seed) {
    var distinct = sortOut(keys, LineSets::distinct, "different");
    members = pool(distinct, seed, keys.name() + " has no keys to measure with.");
    if (queries != null) {
      var others =
          sortOut(
              Keys.readAlike(keys, queries),
              lines -> LineSets.subtract(lines, distinct.result()),
              "different and absent");
      absent =
          pool(
              others,
              seed,
              queries.name()
                  + " has no key that is absent from "
                  + keys.name()
                  + ", so there is nothing to probe with.");
    }
  }

  private LineReport sortOut(Lines lines, Function<Lines, LineSets> operation, String what) {
    long memory = Math.min(settings.resources().memory() - bytesHeld(), LineSets.DEFAULT_MEMORY);
    Function<Lines, LineReport> keep =
        keys ->
            operation
                .apply(keys)
                .settings(settings)
                .resources(settings.resources().withMemory(memory))
                .keep();
    LineReport report;
    InputSummary read;
    if (kind == KeyKind.TEXT) {
      report = keep.apply(lines);
      read = report.inputs().getFirst();
    } else {
      try (var scratch = Scratch.createIn(settings.scratch())) {
        var file = scratch.newFile();
        read = spellAlike(lines, file);
        report = keep.apply(Lines.of(file));
      } catch (IOException e) {
        throw BitsieveException.cannot("use the scratch folder " + settings.scratch(), e);
      }
    }
    notes.add(read + "; " + Quantities.count(report.count()) + " " + what);
    return report;
  }

  /// `7` and `007` are one integer, so lines are compared only after each is spelled in one way.
  private InputSummary spellAlike(Lines lines, Path file) {
    return OutputFile.ofLines(file)
        .writeAndGet(out -> {
          var text = new BufferedOutputStream(out, 1 << 16);
          try {
            var read =
                Keys.of(lines, kind)
                    .forEach(settings.resources().withThreads(1), key -> write(key, text));
            text.flush();
            return read;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private void write(byte[] key, OutputStream out) {
    try {
      out.write((KeyCodec.spelling(kind, key) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private KeyPool pool(LineReport keys, long seed, String ifNone) {
    if (keys.count() == 0) {
      throw new IllegalArgumentException(ifNone);
    }
    long bytesEach = keys.result().size().orElseThrow().bytes() / keys.count();
    // A power of two, so that an estimate which varies with the keys' order seldom changes the
    // pool.
    return new KeyPool(
        Keys.of(keys.result(), kind),
        keys.count(),
        2 * Long.highestOneBit(bytesEach),
        seed,
        settings.resources());
  }

  /// What came of reading each input.
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public long usualCount() {
    return available();
  }

  @Override
  public long available() {
    return requireNonNull(members).count();
  }

  @Override
  public KeyKind kind() {
    return kind;
  }

  @Override
  public Keys members(long n, long seed, long trial) {
    return requireNonNull(members).take(n, seed, trial);
  }

  /// Without absent keys, a probe for text is a real key followed by LF and a random number, and
  /// any other is random.
  @Override
  public Keys probes(long n, long count, long seed, long trial) {
    if (absent != null) {
      return absent.take(count, seed, trial);
    }
    long own = SweepKeys.random(seed, trial);
    return switch (kind) {
      case TEXT -> Keys.ofBytes(count, i -> lengthened((own >>> 2) + i));
      case UUID ->
          Keys.ofUuids(count, i -> new UUID(SweepKeys.random(own, i), SweepKeys.random(own, ~i)));
      default -> Keys.ofIntegers(count, i -> SweepKeys.random(own, i));
    };
  }

  private byte[] lengthened(long index) {
    byte[] key = requireNonNull(members).heldKey(index);
    return ByteBuffer.allocate(key.length + 1 + Long.BYTES)
        .put(key)
        .put((byte) '\n')
        .putLong(SweepKeys.random(0, index))
        .array();
  }

  @Override
  public long absentKeys() {
    return absent == null ? Long.MAX_VALUE : absent.count();
  }

  @Override
  public long separateTrials(long n) {
    return Math.clamp(requireNonNull(members).heldCount() / n, 1, separateProbes());
  }

  @Override
  public long separateProbes() {
    return absent == null ? Long.MAX_VALUE : absent.heldCount();
  }

  @Override
  public long bytesHeld() {
    return Stream.of(members, absent).filter(Objects::nonNull).mapToLong(KeyPool::bytesHeld).sum();
  }
}
