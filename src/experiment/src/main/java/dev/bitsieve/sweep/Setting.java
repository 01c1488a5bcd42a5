package dev.bitsieve.sweep;

import dev.bitsieve.bloom.Hashing;

/// One combination of a sweep's parameters.
///
/// @param askedBitsPerKey the bits a key that were asked for, or 0 if m was
/// @param askedK the k that was asked for, or 0 if it was chosen
record Setting(
    FilterType type,
    Hashing hashing,
    long n,
    long askedM,
    double askedBitsPerKey,
    int askedK,
    FilterType.Shape shape) {

  String filterName() {
    return hashing == Hashing.DEFAULT ? type.toString() : type + "/" + hashing;
  }
}
