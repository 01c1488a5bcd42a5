package dev.bitsieve.bloom;

/// The kind of key that a filter holds. `7` and `"7"` hash differently, so mixing kinds would give
/// a false "no"; a filter refuses it instead.
public enum KeyKind {
  /// Strings, as UTF-8, and byte arrays.
  TEXT(1, "text or bytes"),
  /// 64 bits, signed or unsigned: 2^64 - 1 and -1 are one key.
  INTEGER(2, "integers"),
  DOUBLE(3, "doubles"),
  /// Their 16 bytes, so letter case and hyphens do not count.
  UUID(4, "UUIDs");

  final int savedCode;
  private final String plural;

  KeyKind(int savedCode, String plural) {
    this.savedCode = savedCode;
    this.plural = plural;
  }

  /// Such keys in words, such as `integers`.
  public String plural() {
    return plural;
  }
}
