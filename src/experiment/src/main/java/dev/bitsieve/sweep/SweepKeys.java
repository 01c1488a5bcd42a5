package dev.bitsieve.sweep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.Lines;
import dev.bitsieve.internal.Mix;
import dev.bitsieve.job.Heap;
import dev.bitsieve.shard.LineSets;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The keys that a trial adds, and probes that are certainly not among them.
interface SweepKeys {
  /// Consecutive integers from a random start; the probes are the ones that follow.
  SweepKeys GENERATED =
      new SweepKeys() {
        @Override
        public long available() {
          return Long.MAX_VALUE;
        }

        @Override
        public Keys members(long n, long seed) {
          return Keys.range(seed >>> 2, (seed >>> 2) + n);
        }

        @Override
        public Keys probes(long n, long count, long seed) {
          return Keys.range((seed >>> 2) + n, (seed >>> 2) + n + count);
        }
      };

  long available();

  Keys members(long n, long seed);

  Keys probes(long n, long count, long seed);

  /// The different lines of `lines`. A trial takes n of them; a probe is one of them followed by
  /// LF, which no line holds, and a number.
  static SweepKeys of(Lines lines, long shuffleSeed) {
    var text = new ByteArrayOutputStream();
    var keys =
        Heap.allocate(
            lines.size().map(size -> 2 * size.bytes() + 32 * size.lines()).orElse(0L) / 4,
            () -> "Holding the keys of " + lines.name(),
            () -> {
              long count = LineSets.distinct(lines).writeTo(text).count();
              var distinct =
                  Pattern.compile("\n")
                      .splitAsStream(text.toString(ISO_8859_1))
                      .limit(count) // empty text splits into one empty line
                      .sorted()
                      .map(line -> line.getBytes(ISO_8859_1));
              return distinct.collect(Collectors.toCollection(ArrayList::new));
            });
    if (keys.isEmpty()) {
      throw new IllegalArgumentException(lines.name() + " has no keys to measure with.");
    }
    Collections.shuffle(keys, new Random(shuffleSeed));
    return new SweepKeys() {
      @Override
      public long available() {
        return keys.size();
      }

      private byte[] key(long index, long seed) {
        return keys.get((int) ((Mix.below(seed, keys.size()) + index) % keys.size()));
      }

      @Override
      public Keys members(long n, long seed) {
        return Keys.ofBytes(n, index -> key(index, seed));
      }

      @Override
      public Keys probes(long n, long count, long seed) {
        return Keys.ofBytes(
            count,
            index -> {
              byte[] key = key(index, seed);
              return ByteBuffer.allocate(key.length + 9)
                  .put(key)
                  .put((byte) '\n')
                  .putLong(Mix.random(seed, index))
                  .array();
            });
      }
    };
  }
}
