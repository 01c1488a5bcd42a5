package dev.bitsieve.sweep;

import dev.bitsieve.bloom.Keys;
import java.util.function.Predicate;

/// Any other library's filter, for [Sweep#entrant]. It is held against the theory of the classic
/// filter that the sweep would build in its place.
///
/// Several may be built at once, but each is built and asked on one thread.
@FunctionalInterface
public interface Entrant {
  Built build(Trial trial);

  /// What to build. Use whichever of `m`, `k` and `rate` the library is sized by.
  ///
  /// @param keys the `n` different keys to add: `keys().forEach(filter::put)`
  record Trial(long n, long m, int k, double rate, Keys keys) {}

  /// A filter that holds a trial's keys, and its size.
  record Built(Predicate<byte[]> mightContain, long bytes) {}
}
