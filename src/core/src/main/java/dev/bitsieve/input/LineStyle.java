package dev.bitsieve.input;

/// What generated lines look like.
public enum LineStyle {
  /// Nine letters and digits: ten bytes with the line's end.
  QUERIES,
  /// Addresses of 40 to 88 bytes, 64 on average.
  URLS
}
