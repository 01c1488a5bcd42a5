package dev.bitsieve.sweep.internal.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import java.util.UUID;

/// The keys that a trial adds, and probes that are not among them.
///
/// Both follow from a setting's `seed` and the number of the `trial`.
public interface SweepKeys {
  /// The keys of a filter, unless the sweep names a number.
  long usualCount();

  long available();

  KeyKind kind();

  Keys members(long n, long seed, long trial);

  Keys probes(long n, long count, long seed, long trial);

  /// The most probes that one trial can have.
  default long absentKeys() {
    return Long.MAX_VALUE;
  }

  /// The most trials of `n` keys that share no key and no probe.
  default long separateTrials(long n) {
    return Long.MAX_VALUE;
  }

  /// The most probes that such trials can have in all.
  default long separateProbes() {
    return Long.MAX_VALUE;
  }

  /// The heap that it takes.
  default long bytesHeld() {
    return 0;
  }

  /// A number that follows from both, and looks random.
  static long random(long seed, long index) {
    return com.dynatrace.hash4j.hashing.Hashing.rapidhashV3().hashLongLongToLong(seed, index);
  }

  /// Consecutive numbers from a random start: as integers, as decimal text, or as the second half
  /// of UUIDs. The probes are the ones that follow.
  record Generated(KeyKind kind) implements SweepKeys {
    @Override
    public long usualCount() {
      return 100_000;
    }

    @Override
    public long available() {
      return Long.MAX_VALUE;
    }

    @Override
    public Keys members(long n, long seed, long trial) {
      return from(random(seed, trial) >>> 2, n);
    }

    @Override
    public Keys probes(long n, long count, long seed, long trial) {
      return from((random(seed, trial) >>> 2) + n, count);
    }

    private Keys from(long first, long count) {
      return switch (kind) {
        case TEXT -> Keys.ofBytes(count, i -> Long.toString(first + i).getBytes(UTF_8));
        case UUID -> Keys.ofUuids(count, i -> new UUID(random(0, first + i), first + i));
        default -> Keys.range(first, first + count);
      };
    }
  }
}
