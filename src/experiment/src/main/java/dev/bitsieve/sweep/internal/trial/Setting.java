package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.bloom.FilterType;

/// One combination of a sweep's parameters.
///
/// @param askedK the k that was asked for, or 0 if it was chosen
public record Setting(Contender contender, Size size, int askedK, FilterType.Shape shape) {
  /// The size that was asked for `n` keys: m, with the bits a key that it came from if any, or else
  /// a rate. What was not asked is 0.
  public record Size(long n, long m, double bitsPerKey, double rate) {}

  public String name() {
    return contender.name();
  }

  public long n() {
    return size.n;
  }
}
