package dev.bitsieve.bloom;

/// The kind of key that a filter holds. `7` and `"7"` hash differently, so mixing kinds would give
/// a false "no"; a filter refuses it instead.
public enum KeyKind {
  /// Strings, as UTF-8, and byte arrays.
  TEXT(1, "text or bytes"),
  INTEGER(2, "integers"),
  DOUBLE(3, "doubles");

  final int savedCode;
  final String plural;

  KeyKind(int savedCode, String plural) {
    this.savedCode = savedCode;
    this.plural = plural;
  }

  /// The bits of a double, with -0.0 as 0.0 and all NaNs as one.
  static long bitsOf(double key) {
    return Double.doubleToLongBits(key + 0.0);
  }
}
